package match

import (
	"time"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/rules"
	"github.com/seabattle-arena/seabattle/referee/wire"
)

func (g *Game) tellStart() {
	for seat, table := range g.tables {
		table.Tell(&pb.Event{Body: &pb.Event_GameStart{GameStart: &pb.GameStart{
			GameId:       g.id,
			MatchId:      g.record.GetMatchId(),
			GameNumber:   g.record.GetGameNumber(),
			GamesInMatch: g.record.GetGamesInMatch(),
			Seat:         wire.Seat(rules.Seat(seat)),
			Opponent:     g.entrants[1-seat].Name,
			Rules:        g.record.GetRules(),
			Seed:         g.Seeds[seat],
			Clock:        g.record.GetClock(),
		}}})
	}
}

func (g *Game) tellBattleStart() {
	sides := g.record.GetSides()
	body := &pb.Event_BattleStart{BattleStart: &pb.BattleStart{
		Commitments: [][]byte{sides[0].GetCommitment(), sides[1].GetCommitment()},
	}}
	for _, table := range g.tables {
		table.Tell(&pb.Event{Body: body})
	}
}

// announce logs what happened and tells each side its share. The answer that
// caused it took think.
func (g *Game) announce(events []rules.Event, think time.Duration) {
	for _, event := range events {
		entry := entryOf(event)
		entry.ThinkMicros, think = micros(think), 0
		if violation, ok := event.(rules.Violation); ok {
			g.attachRejected(entry, violation.By)
		}
		g.log(entry)
		for seat, table := range g.tables {
			if news := News(entry, rules.Seat(seat)); news != nil {
				table.Tell(news)
			}
		}
	}
}

// News returns what a seat is told of an entry in the log, or nil.
func News(entry *pb.Entry, seat rules.Seat) *pb.Event {
	switch body := entry.GetBody().(type) {
	case *pb.Entry_ShotResult:
		return &pb.Event{Body: &pb.Event_ShotResult{ShotResult: body.ShotResult}}
	case *pb.Entry_Disclosure:
		return &pb.Event{Body: &pb.Event_Disclosure{Disclosure: body.Disclosure}}
	case *pb.Entry_Violation:
		violation := body.Violation
		if wire.ReadSeat(violation.GetBy()) != seat {
			violation = kindOnly(violation)
		}
		return &pb.Event{Body: &pb.Event_Violation{Violation: violation}}
	}
	return nil
}

// kindOnly drops a violation's message and cells, which may give away a fleet or a plan.
func kindOnly(v *pb.Violation) *pb.Violation {
	return &pb.Violation{By: v.GetBy(), Kind: v.GetKind(), Forgiven: v.GetForgiven()}
}

func (g *Game) tellEnd() {
	over := &pb.GameOver{Result: g.record.GetResult()}
	for _, side := range g.record.GetSides() {
		over.Fleets = append(over.Fleets, &pb.Fleet{Pieces: side.GetPieces()})
		over.Salts = append(over.Salts, side.GetSalt())
	}
	g.tellOver(over)
}

func (g *Game) tellVoid() { g.tellOver(&pb.GameOver{Result: g.record.GetResult()}) }

func (g *Game) tellOver(over *pb.GameOver) {
	for _, table := range g.tables {
		table.Tell(&pb.Event{Body: &pb.Event_GameOver{GameOver: over}})
	}
}
