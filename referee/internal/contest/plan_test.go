package contest

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/internal/lobby"
	"github.com/seabattle-arena/seabattle/referee/internal/match"
	"github.com/seabattle-arena/seabattle/referee/internal/schedule"
	"github.com/seabattle-arena/seabattle/referee/internal/store"
)

// finalOf puts on the floor a contest of one match, between the house bot 1 and the entrant.
func finalOf(t *testing.T, entrant store.ContestEntrant) *Service {
	plan, _ := complete(&pb.ContestPlan{Name: "cup", Stages: []*pb.StagePlan{{Format: pb.StageFormat_STAGE_FORMAT_SINGLE_ELIMINATION}}})
	packed, _ := proto.Marshal(plan)
	c, err := derive(store.Contest{Plan: string(packed), FrozenAt: time.Now(), StartedAt: time.Now()},
		[]store.ContestEntrant{{Bot: store.Bot{ID: 1}}, entrant}, nil)
	s := &Service{Lobby: lobby.New()}
	if err != nil || s.Lobby.Join(&lobby.Member{Entrant: match.Entrant{BotID: 1}, House: true}) != nil {
		t.Fatal(err)
	}
	s.floor.show([]*Contest{c}, nil)
	return s
}

// upload returns a hosted member of bot 2, with so many places on the workers.
func upload(version int64, places int) *lobby.Member {
	return &lobby.Member{Entrant: match.Entrant{BotID: 2, VersionID: version}, Bot: lobby.NewHouse("random", places, nil)}
}

// planFor plans at every step for so long, and returns what was booked.
func (s *Service) planFor(span, step time.Duration) (booked []schedule.Booking) {
	for now, end := s.floor.plannedAt, s.floor.plannedAt.Add(span); !now.After(end); now = now.Add(step) {
		s.Plan(now, func(booking schedule.Booking) { booked = append(booked, booking) })
	}
	return booked
}

func TestAHostedBotWaitsForAWorkerAndPlaysItsFrozenUpload(t *testing.T) {
	s := finalOf(t, store.ContestEntrant{Bot: store.Bot{ID: 2}, VersionID: 7, Hosted: true})
	places := 0
	s.Frozen = func(version int64) *lobby.Member { return upload(version, places) }
	_ = s.Lobby.Join(upload(8, 1))
	if booked := s.planFor(2*defaultGrace, time.Second); len(booked)+len(s.floor.claims) > 0 {
		t.Fatalf("with no worker free, there are %v and %v", booked, s.floor.claims)
	}
	places = 1
	if booked := s.planFor(time.Minute, time.Second); len(booked) != 1 || booked[0].Members[1].VersionID != 7 || booked[0].Fixture != "1.W1-1/1" {
		t.Errorf("booked %+v", booked)
	}
}

func TestAnUploadAfterTheDeadlineIsAbsentButNotWhilePlayIsStopped(t *testing.T) {
	s := finalOf(t, store.ContestEntrant{Bot: store.Bot{ID: 2}})
	_ = s.Lobby.Join(upload(8, 1))
	s.planFor(10*defaultGrace, defaultGrace) // as when the database is away between plans
	if s.planFor(defaultGrace-time.Second, time.Second); len(s.floor.claims) > 0 {
		t.Fatal("the grace period was cut short")
	}
	if s.planFor(time.Second, time.Second); len(s.floor.claims) != 1 || s.floor.claims[0].absent != [2]bool{false, true} {
		t.Errorf("the claims are %v", s.floor.claims)
	}
}

func TestNoPartOfAPauseIsCharged(t *testing.T) {
	s := finalOf(t, store.ContestEntrant{Bot: store.Bot{ID: 2}})
	for range 2 * defaultGrace / time.Second {
		s.floor.running[0].Paused = !s.floor.running[0].Paused
		s.Plan(s.floor.plannedAt.Add(time.Second), nil)
	}
	for w, d := range s.floor.waited {
		if d.lasted > 0 {
			t.Errorf("%+v has lasted %v", w, d.lasted)
		}
	}
	if len(s.floor.waited) != 1 {
		t.Errorf("the waits are %v", s.floor.waited)
	}
}
