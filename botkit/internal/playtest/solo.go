package playtest

import (
	"github.com/seabattle-arena/seabattle/botkit"
	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/rules"
	"github.com/seabattle-arena/seabattle/referee/wire"
)

// ShotsToSink counts the shots that a bot needs against a fleet that never fires
// back, and then shows it the fleet. The ruleset must have ships only.
func ShotsToSink(r *rules.Ruleset, matchID string, seed uint64, bot botkit.Bot, fleet rules.Fleet) (shots int) {
	patient := *r
	patient.Strikes = r.Width * r.Height
	game, table := rules.NewGame(&patient), botkit.NewTable(bot)
	table.Hear(Start(r, matchID, rules.First, seed))
	game.Place(rules.First, fleet)
	game.Place(rules.Second, fleet)
	for !game.Over() {
		if game.Call(rules.Second).Kind == rules.CallToFire {
			game.Penalise(rules.Second, rules.Fault{Kind: rules.SkippedTurn})
		}
		for _, event := range ask(game, rules.First, table) {
			if _, fired := event.(rules.Shot); !fired {
				panic(event)
			}
			table.Hear(News(event))
			shots++
		}
	}
	table.Hear(&pb.Event{Body: &pb.Event_GameOver{GameOver: &pb.GameOver{
		Result: wire.Result(game.Result()), Fleets: []*pb.Fleet{{}, {Pieces: wire.Pieces(fleet)}},
	}}})
	return shots
}
