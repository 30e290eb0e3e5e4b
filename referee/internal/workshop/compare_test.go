package workshop_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/seabattle-arena/seabattle/botkit"
	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/internal/local"
	"github.com/seabattle-arena/seabattle/referee/internal/match"
	"github.com/seabattle-arena/seabattle/referee/internal/rating"
	"github.com/seabattle-arena/seabattle/referee/internal/testkit/testbot"
	"github.com/seabattle-arena/seabattle/referee/internal/workshop"
	"github.com/seabattle-arena/seabattle/referee/rules"
)

type compareReport struct {
	Verdict      string
	Pairs, Games int
	PairScores   rating.Pairs `json:"pair_scores"`
	LLR          float64
	Bots         [2]struct{ Wins, Forfeits int }
}

func TestCompareGivesEachVerdict(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		args          []string
		verdict, says string
		pairs         rating.Pairs
	}{
		// Twins take one game of every pair each, as only the same seeds in swapped seats can make them.
		{[]string{testbot.Stdio(testbot.Plain), "hunter"}, "not_better", "NEW is not better", rating.Pairs{2: 5}},
		{[]string{"density", "random"}, "better", "NEW is better", rating.Pairs{4: 8}},
		{[]string{"random", "density"}, "not_better", "NEW is not better", rating.Pairs{0: 5}},
		{[]string{"density", "random", "--max-pairs=3"}, "undecided", "raise --max-pairs", rating.Pairs{4: 3}},
	} {
		args := patient("compare", append(c.args, "--elo1=200")...)
		if got := reportOf[compareReport](t, "", 0, args...); got.Verdict != c.verdict || got.PairScores != c.pairs || got.Games != 2*c.pairs.Count() {
			t.Errorf("%v: got %+v", c.args, got)
		}
		prints(t, "", 0, args, c.says, "--seed 1")
	}
}

func TestTheSeedDecidesAComparisonHoweverItIsPlayed(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: plays hundreds of games")
	}
	t.Parallel()
	run := func(bot string, flags ...string) compareReport {
		return reportOf[compareReport](t, "", 0, patient("compare", append(flags, bot, "density", "--elo1=150")...)...)
	}
	want := run("hunter", "--jobs=1")
	if want.Verdict == "undecided" || want.Bots[0].Wins == 0 || want.Bots[1].Wins == 0 {
		t.Fatalf("got %+v", want)
	}
	for _, got := range []compareReport{run("hunter", "--jobs=5"), run(testbot.GRPC(testbot.Plain), "--jobs=2", "--tables=4")} {
		if got != want {
			t.Errorf("want %+v, got %+v", want, got)
		}
	}
}

func TestCompareCountsAForfeitButStopsAtACrash(t *testing.T) {
	t.Parallel()
	got := reportOf[compareReport](t, "", 0, patient("compare", "random", testbot.Stdio(testbot.SingleShot), "--rules=salvo", "--max-pairs=2")...)
	if got.Bots[0].Wins != 4 || got.Bots[0].Forfeits != 0 || got.Bots[1].Forfeits != 4 {
		t.Errorf("got %+v", got)
	}
	complains(t, "", 1, patient("compare", "hunter", testbot.GRPC(testbot.Crashing)), "OLD testbot failed in game 3", "index out of range")
	complains(t, "", 2, patient("compare", "hunter", testbot.Stdio(testbot.Stillborn)), "no module named sonar")
}

// A puppet places a legal fleet, and at its first turn resigns if quits says so.
// Otherwise it fires in reading order.
type puppet struct {
	table *botkit.Table
	start *pb.GameStart
	quits func(*puppet) bool
}

type legalReader struct{ reader }

func (legalReader) Place(g *botkit.Game) botkit.Fleet { return g.RandomFleet() }

func puppets(name string, quits func(*puppet) bool) local.Recipe {
	return local.Recipe{Name: name, Player: func() match.Player { return &puppet{table: botkit.NewTable(legalReader{}), quits: quits} }}
}

func (p *puppet) Hear(event *pb.Event) *pb.Action {
	if start := event.GetGameStart(); start != nil {
		p.start = start
	}
	action := p.table.Hear(event)
	if event.GetFireTurn() != nil && p.quits(p) {
		action.Body = &pb.Action_Resignation{Resignation: &pb.Resignation{}}
	}
	return action
}

func compareOf(t *testing.T, pairs, jobs int, bots ...local.Recipe) (shown []rating.Pairs) {
	comparison := workshop.Comparison{
		Series: local.Series{Bots: [2]local.Recipe(bots), Terms: match.Terms{Rules: rules.Classic(), Games: pairs}, Tables: 1, Jobs: jobs},
		Test:   rating.SPRT{Elo1: 20, Alpha: 0.05, Beta: 0.05},
	}
	if _, err := comparison.Run(t.Context(), newReferee(t), func(tally workshop.Tally) { shown = append(shown, tally.Pairs) }); err != nil {
		t.Fatal(err)
	}
	return shown
}

func TestPairsEnterTheTestInTheOrderScheduled(t *testing.T) {
	t.Parallel()
	// The second job has pairs 3 and 4. Pair 1 goes on until it has finished 3 and begun 4.
	var overtaken sync.WaitGroup
	overtaken.Add(2)
	newer := puppets("new", func(p *puppet) bool {
		if p.start.GetGameNumber() == 4 {
			overtaken.Done()
		}
		return p.start.GetGameNumber() > 2
	})
	older := puppets("old", func(p *puppet) bool {
		if p.start.GetGameNumber() == 1 {
			overtaken.Wait()
		}
		return p.start.GetGameNumber() <= 2
	})
	if got, want := compareOf(t, 4, 2, newer, older), []rating.Pairs{{4: 1}, {4: 2}, {0: 1, 4: 2}, {0: 2, 4: 2}}; !slices.Equal(got, want) {
		t.Errorf("want %v, got %v", want, got)
	}
}

func TestTheGamesOfAPairShareSeedsButNoMatchOrBot(t *testing.T) {
	t.Parallel()
	type place struct {
		game uint32
		seat pb.Seat
	}
	type sitting struct {
		bot   *puppet
		start *pb.GameStart
	}
	var mu sync.Mutex
	sat := map[place][]sitting{}
	note := func(p *puppet) bool {
		mu.Lock()
		defer mu.Unlock()
		at, now := place{p.start.GetGameNumber(), p.start.GetSeat()}, sitting{p, p.start}
		if !slices.Contains(sat[at], now) {
			sat[at] = append(sat[at], now)
		}
		return false
	}
	compareOf(t, 3, 1, puppets("new", note), puppets("old", note))

	seeds, matchOf := map[uint64]bool{}, map[*puppet]string{}
	for at, both := range sat {
		a, b := both[0].start, both[len(both)-1].start
		if len(both) != 2 || a.GetSeed() != b.GetSeed() || a.GetOpponent() == b.GetOpponent() || a.GetMatchId() == b.GetMatchId() {
			t.Errorf("%v was filled as %v and %v", at, a, b)
		}
		seeds[a.GetSeed()] = true
		for _, s := range both {
			if id, seen := matchOf[s.bot]; seen && id != s.start.GetMatchId() {
				t.Error("one copy of a bot played in both matches")
			}
			matchOf[s.bot] = s.start.GetMatchId()
		}
	}
	if len(seeds) != 6 {
		t.Errorf("3 pairs had %d seeds", len(seeds))
	}
}
