package lobby

import (
	"time"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/internal/match"
)

// A sessionTable is the match.Player behind one of a session's tables. It also
// measures the bot's pace, under the session's lock.
type sessionTable struct {
	session *Session
	table   *match.Table

	brisk      time.Duration // a quarter of the move time; 0 with no clock
	slowest    time.Duration // of this game's answers
	companions int           // tables in use when this game began
	fired      bool
}

// Hear implements match.Player.
func (t *sessionTable) Hear(event *pb.Event) *pb.Action {
	t.session.send(t, event)
	return nil
}

// observe follows the table's games, and reports whether the bot may now be
// given more tables than before.
func (t *sessionTable) observe(event *pb.Event) bool {
	s := t.session
	before := s.allowed
	switch body := event.GetBody().(type) {
	case *pb.Event_GameStart:
		t.brisk = match.ReadClock(body.GameStart.GetClock()).Move / 4
		t.slowest, t.companions, t.fired = 0, s.inUse(), false
		if t.brisk == 0 {
			s.allowed = s.ceiling
		}
	case *pb.Event_FireTurn:
		t.fired = true
	case *pb.Event_Violation:
		// Only the offender is sent a violation's message.
		if v := body.Violation; v.GetKind() == pb.ViolationKind_VIOLATION_KIND_SKIPPED_TURN && v.GetMessage() != "" {
			t.answered(4 * t.brisk)
		}
	case *pb.Event_GameOver:
		// The bot may slow down at any stage, so only a whole game tells its pace.
		// At worst, all of its tables ask for their slowest move at once.
		if t.brisk > 0 && t.fired {
			load := time.Duration(min(t.companions, s.inUse()))
			s.allowed = int(min(max(load*t.brisk/max(t.slowest, 1), 1), MaxTables))
		}
	}
	return s.allowed > before && s.inUse() < s.ceiling
}

// answered notes an answer's time. A slow one stops further tables from opening.
func (t *sessionTable) answered(think time.Duration) {
	t.slowest = max(t.slowest, think)
	if t.brisk > 0 && think > t.brisk {
		t.session.allowed = 1
	}
}
