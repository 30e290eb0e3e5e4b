package contest

import (
	"slices"
	"sync"
	"time"

	"github.com/seabattle-arena/seabattle/referee/internal/lobby"
)

// The floor is what the scheduler plans from, without waiting for the store.
type floor struct {
	mu        sync.Mutex
	running   []*Contest
	claims    []*claim
	waited    map[wait]time.Duration
	reserved  map[*lobby.Member]bool
	plannedAt time.Time
}

// A claim holds a fixture and its two bots until the floor has its outcome from the store.
type claim struct {
	contest *Contest
	fixture *fixture
	absent  [2]bool   // set if it is a walkover, which is still to be stored
	endsAt  time.Time // zero while its match is in play
}

// A wait is that of a fixture for one of its sides.
type wait struct {
	contestID int64
	playing   playing
	side      int
}

// outwaited charges time to the absent, and reports whether each has had its grace.
func (fl *floor) outwaited(held *claim, passed time.Duration) bool {
	over := true
	for side, absent := range held.absent {
		if absent {
			w := wait{held.contest.ID, held.fixture.playing, side}
			waited, begun := fl.waited[w]
			if begun {
				waited += passed
			}
			fl.waited[w], over = waited, over && waited >= held.contest.plan.GetGrace().AsDuration()
		}
	}
	return over
}

// inPlay lists the fixtures of a contest whose matches are being played.
func (fl *floor) inPlay(contestID int64) (fixtures []*fixture) {
	for _, held := range fl.pick(func(held *claim) bool { return held.contest.ID == contestID && held.absent == [2]bool{} }) {
		fixtures = append(fixtures, held.fixture)
	}
	return fixtures
}

func (fl *floor) pick(which func(*claim) bool) []*claim {
	fl.mu.Lock()
	defer fl.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(fl.claims), func(held *claim) bool { return !which(held) })
}

// show gives the floor the contests as they stand since the settled claims ended.
func (fl *floor) show(running []*Contest, settled []*claim) {
	fl.mu.Lock()
	defer fl.mu.Unlock()
	fl.running = running
	fl.claims = slices.DeleteFunc(fl.claims, func(held *claim) bool { return slices.Contains(settled, held) })
	if len(running) == 0 || fl.waited == nil {
		fl.waited = map[wait]time.Duration{}
	}
}
