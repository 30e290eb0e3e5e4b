package botkit_test

import (
	"reflect"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/seabattle-arena/seabattle/botkit"
	"github.com/seabattle-arena/seabattle/botkit/internal/playtest"
	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/rules"
	"github.com/seabattle-arena/seabattle/referee/wire"
)

func TestOnlyCallsAreAnswered(t *testing.T) {
	table := botkit.NewTable(script{})
	for _, event := range []*pb.Event{nil, playtest.Start(rules.Classic(), "match", rules.First, 1), {}, playtest.News(shot(0, 0, rules.Miss))} {
		if action := table.Hear(event); action != nil {
			t.Errorf("%v was answered with %v", event, action)
		}
	}
	for _, call := range []*pb.Event{playtest.PlacementTurn(), playtest.FireTurn(1), playtest.FireTurn(3)} {
		call.Table, call.TurnId = 7, 42
		before := proto.Clone(call)
		if action := table.Hear(call); action.GetTable() != 7 || action.GetTurnId() != 42 || !proto.Equal(call, before) {
			t.Errorf("%v was answered with %v", call, action)
		}
	}
}

func TestAVolleyLeavesNoMarkUntilItIsFired(t *testing.T) {
	table := botkit.NewTable(script{fire: func(g *botkit.Game) botkit.Cell { return g.Enemy.Candidates()[0] }})
	table.Hear(playtest.Start(rules.Classic(), "match", rules.First, 1))
	for range 2 {
		got := wire.ReadCells(table.Hear(playtest.FireTurn(3)).GetFire().GetCells())
		if want := []botkit.Cell{at(0, 0), at(0, 1), at(0, 2)}; !slices.Equal(got, want) {
			t.Errorf("the volley is %v, want %v", got, want)
		}
	}
}

func TestEveryBitOfTheSeedCounts(t *testing.T) {
	first := func(seed uint64) (n uint64) {
		table := botkit.NewTable(script{place: func(g *botkit.Game) botkit.Fleet { n = g.Rand.Uint64(); return nil }})
		table.Hear(playtest.Start(rules.Classic(), "match", rules.First, seed))
		table.Hear(playtest.PlacementTurn())
		return n
	}
	zero := first(0)
	if first(0) != zero {
		t.Error("one seed gave two numbers")
	}
	for bit := range 64 {
		if first(1<<bit) == zero {
			t.Errorf("bit %d makes no difference", bit)
		}
	}
}

func TestAClassicFleetIsCompleted(t *testing.T) {
	shipsOnly := script{place: func(g *botkit.Game) botkit.Fleet { return botkit.NewShipyard(rules.Classic()).Perelman(g.Rand) }}
	for _, name := range []string{"mines", "minefield", "submarine"} {
		r, _ := rules.Preset(name)
		if result, log := playtest.Play(r, "match", 1, shipsOnly, shipsOnly); result.Ending == rules.Forfeit {
			t.Errorf("%s: %v", name, log[len(log)-1])
		}
	}
}

// curious has both optional methods.
type curious struct {
	script
	chose  []botkit.Cell
	result botkit.Result
	enemy  botkit.Fleet
}

func (c *curious) Disclose(_ *botkit.Game, _ botkit.PieceKind, choices []botkit.Cell) botkit.Cell {
	c.chose = append(c.chose, choices[len(choices)-1])
	return choices[len(choices)-1]
}

func (c *curious) GameOver(_ *botkit.Game, result botkit.Result, enemy botkit.Fleet) {
	c.result, c.enemy = result, enemy
}

func TestABotMayDiscloseAndLearn(t *testing.T) {
	r, _ := rules.Preset("minefield")
	var fleet botkit.Fleet
	bot, opponent := &curious{}, script{place: func(g *botkit.Game) botkit.Fleet { fleet = g.RandomFleet(); return fleet }}
	result, log := playtest.Play(r, "match", 1, opponent, bot)
	var disclosed []botkit.Cell
	for _, event := range log {
		if d, ok := event.(rules.Disclosure); ok && d.By == rules.Second {
			disclosed = append(disclosed, d.Cell)
		}
	}
	if len(disclosed) == 0 || !slices.Equal(disclosed, bot.chose) {
		t.Errorf("disclosed %v, but the bot chose %v", disclosed, bot.chose)
	}
	if bot.result != result || !reflect.DeepEqual(bot.enemy, fleet.Sorted()) {
		t.Errorf("heard %v and %v, want %v and %v", bot.result, bot.enemy, result, fleet)
	}
}

func TestTheKitDisclosesWhatCostsLeast(t *testing.T) {
	fleet := botkit.Fleet{{Cells: []botkit.Cell{at(0, 0)}}, {Cells: []botkit.Cell{at(2, 0), at(2, 1)}}, {Cells: []botkit.Cell{at(4, 0), at(4, 1), at(4, 2)}}}
	table := botkit.NewTable(script{place: func(*botkit.Game) botkit.Fleet { return fleet }})
	table.Hear(playtest.Start(rules.Classic(), "match", rules.First, 1))
	table.Hear(playtest.PlacementTurn())
	call := &pb.Event{Body: &pb.Event_DisclosureTurn{DisclosureTurn: &pb.DisclosureTurn{
		Kind: pb.PieceKind_PIECE_KIND_SHIP, Choices: wire.Cells([]botkit.Cell{at(0, 0), at(2, 1), at(4, 0)})}}}
	for _, step := range []struct {
		why   string
		event rules.Event
		want  botkit.Cell
	}{
		{"the largest ship", nil, at(4, 0)},
		{"a wounded ship", rules.Shot{By: rules.Second, Cell: at(2, 0), Outcome: rules.Hit}, at(2, 1)},
		{"a cell given away before", rules.Disclosure{By: rules.First, Cell: at(0, 0)}, at(0, 0)},
	} {
		table.Hear(playtest.News(step.event))
		if got := wire.ReadCell(table.Hear(call).GetDisclosure().GetCell()); got != step.want {
			t.Errorf("disclosed %v, want %s at %v", got, step.why, step.want)
		}
	}
}
