package botkit

import (
	"context"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/seabattle-arena/seabattle/botkit/client"
	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/wire"
)

// Play keeps a bot on a referee, as [client.Config.Connect] describes. It calls
// newBot once for each table of each stream, and runs all the bots on the
// calling goroutine. Notices, scores and the bot's violations go to config.Log.
func Play(ctx context.Context, config client.Config, newBot func() Bot) error {
	log := config.Log
	if log == nil {
		log = io.Discard
	}
	return config.Connect(ctx, func(_ context.Context, stream client.Stream) error {
		s := session{newBot: newBot, log: log, tables: map[uint32]*Table{}}
		for {
			message, err := stream.Recv()
			if err != nil {
				return err
			}
			if actions := s.answer(message.GetEvents()); len(actions) > 0 {
				if err := stream.Send(&pb.PlayRequest{Actions: actions}); err != nil {
					return err
				}
			}
		}
	})
}

// A session is the tables of one stream.
type session struct {
	newBot   func() Bot
	log      io.Writer
	tables   map[uint32]*Table
	onLadder bool
}

func (s *session) answer(events []*pb.Event) []*pb.Action {
	var actions []*pb.Action
	for _, event := range events {
		table := s.tables[event.GetTable()]
		if table == nil && event.GetGameStart() != nil {
			table = NewTable(s.newBot())
			s.tables[event.GetTable()] = table
		}
		s.report(event, table)
		if table == nil {
			continue
		}
		if action := table.Hear(event); action != nil {
			actions = append(actions, action)
		}
	}
	return actions
}

// report prints what the bot's author should know. The table may be nil.
func (s *session) report(event *pb.Event, table *Table) {
	switch body := event.GetBody().(type) {
	case *pb.Event_Welcome:
		if s.onLadder = body.Welcome.GetLadder() != ""; s.onLadder {
			s.printf("joined ladder %s as %s, version %s", body.Welcome.GetLadder(), body.Welcome.GetName(), body.Welcome.GetVersion())
		}
	case *pb.Event_Notice:
		s.printf("referee: %s", body.Notice.GetText())
	case *pb.Event_MatchOver:
		if over := body.MatchOver; s.onLadder {
			s.printf("match %s: won %d, lost %d, drew %d", over.GetMatchId(), over.GetWins(), over.GetLosses(), over.GetDraws())
		}
	case *pb.Event_Violation:
		if v := wire.ReadViolation(body.Violation); table != nil && table.game != nil && v.By == table.game.Seat {
			s.printf("game %s: %s: %s", table.game.ID, v.Kind, v.Message)
		}
	}
}

// printf keeps the referee's words from acting on the terminal.
func (s *session) printf(format string, args ...any) {
	fmt.Fprintln(s.log, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...)))
}
