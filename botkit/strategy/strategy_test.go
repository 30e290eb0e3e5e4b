package strategy

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/seabattle-arena/seabattle/botkit"
	"github.com/seabattle-arena/seabattle/botkit/internal/playtest"
	"github.com/seabattle-arena/seabattle/referee/rules"
)

func house(name string) botkit.Bot {
	bot, _ := New(name)
	return bot
}

func TestAnUnknownNameIsNoBot(t *testing.T) {
	if bot, ok := New("kraken"); ok {
		t.Errorf("got %v", bot)
	}
}

// One pair of bots plays all the rulesets, as a table on a server may.
func TestNoViolationUnderAnyRuleset(t *testing.T) {
	rulesets := playtest.Rulesets(80, 3)
	if testing.Short() { // The presets come first, and the largest take most of the time.
		rulesets = rulesets[len(rulesets)-10:]
	}
	for _, name := range Names() {
		first, second := house(name), house(name)
		for i, r := range rulesets {
			for game := range 2 {
				if result, log := playtest.Play(r, "match", uint64(2*i+game), first, second); result.Ending == rules.Forfeit {
					t.Fatalf("%s under %+v: %v", name, r, log[len(log)-1])
				}
			}
		}
	}
}

func TestANewMatchIsPlayedAsByANewBot(t *testing.T) {
	r := rules.Classic()
	for _, name := range Names() {
		veteran := house(name)
		for seed := range uint64(3) {
			playtest.Play(r, "earlier", seed, veteran, house("perelman"))
		}
		_, want := playtest.Play(r, "later", 9, house(name), house("hunter"))
		if _, got := playtest.Play(r, "later", 9, veteran, house("hunter")); !reflect.DeepEqual(got, want) {
			t.Errorf("%s played one game in two ways", name)
		}
	}
}

func TestEachShooterNeedsFewerShotsThanTheLast(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: plays 1,600 games")
	}
	for _, preset := range []string{"classic", "milton-bradley"} {
		r, _ := rules.Preset(preset)
		yard, rng := botkit.NewShipyard(r), rand.New(rand.NewPCG(1, 1))
		fleets := make([]botkit.Fleet, 200)
		for i := range fleets {
			fleets[i], _ = yard.Uniform(rng)
		}
		mean := func(name string) float64 { return shotsAgainst(r, house(name), fleets).mean() }
		random, hunter, density, champion := mean("random"), mean("hunter"), mean("density"), mean("champion")
		// The bounds leave room for chance in so few games.
		most := map[string]float64{"classic": 56.5, "milton-bradley": 45.5}[preset]
		if random < hunter || hunter < density || champion > most {
			t.Errorf("%s: random %.1f, hunter %.1f, density %.1f, champion %.1f", preset, random, hunter, density, champion)
		}
	}
}

func TestTheChampionLearnsARepeatedFleet(t *testing.T) {
	for _, preset := range []string{"classic", "milton-bradley"} {
		r, _ := rules.Preset(preset)
		fleet, _ := botkit.NewShipyard(r).Uniform(rand.New(rand.NewPCG(1, 1)))
		bot, shots := house("champion"), 0
		for seed := range uint64(4) {
			shots = playtest.ShotsToSink(r, "match", seed, bot, fleet)
		}
		if shots > 22 {
			t.Errorf("%s: the fourth game against one fleet took %d shots", preset, shots)
		}
	}
}

// reader fires in reading order.
type reader struct{ random }

func (reader) Fire(g *botkit.Game) botkit.Cell { return g.Enemy.Candidates()[0] }

// mole is a champion that notes the mean row of its fleets.
type mole struct {
	champion
	rows sample
}

func (m *mole) Place(g *botkit.Game) botkit.Fleet {
	fleet := m.champion.Place(g)
	for _, piece := range fleet {
		m.rows = append(m.rows, float64(piece.Cells[0].Row))
	}
	return fleet
}

func TestTheChampionHidesWhereTheOpponentLooksLast(t *testing.T) {
	r, _ := rules.Preset("milton-bradley")
	bot := &mole{}
	for seed := range uint64(20) {
		playtest.Play(r, "match", seed, bot, reader{})
	}
	if row := bot.rows[len(bot.rows)/2:].mean(); row < 6 {
		t.Errorf("against a search from the top, its ships begin on row %.1f on average", row)
	}
}
