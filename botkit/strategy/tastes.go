package strategy

import (
	"math"
	"slices"

	"github.com/seabattle-arena/seabattle/botkit/internal/layout"
	"github.com/seabattle-arena/seabattle/botkit/internal/odds"
)

// memory is how much of what has been learned is kept from one game to the next,
// so that an opponent who changes its ways is followed.
const memory = 0.97

// tastes learns where an opponent puts one class of ship. It holds several
// theories, and trusts each as far as it has foreseen the fleets so far.
type tastes struct {
	squadron *odds.Squadron
	theories []*theory
}

// A theory says that the opponent chooses among groups of berths by habit, and
// within a group as a uniform fleet would.
type theory struct {
	groupOf []int
	// usual is each group's share of a uniform fleet's ships, and seen the number
	// of the opponent's ships found in it.
	usual, seen []float64
	ships       float64
	// doubt is how many ships must be seen before they outweigh the usual.
	doubt float64
	// logTrust is where trust starts, and logFit what the fleets have added.
	logTrust, logFit float64
}

// newTastes expects the squadron's chances to be those of a uniform fleet.
func newTastes(catalog *layout.Catalog, s *odds.Squadron) *tastes {
	places := s.All
	noHabit := func(int) int { return 0 }
	exactBerth := func(i int) int { return i }
	depth := func(i int) int { return min(int(math.Ceil(catalog.Depth(places[i].Berth))), 3) }
	regionAndHeading := func(i int) int {
		cells := places[i].Cells()
		first, last := catalog.Cell(cells[0]), catalog.Cell(cells[len(cells)-1])
		row, col := 3*(first.Row+last.Row+1)/(2*catalog.Rules.Height), 3*(first.Col+last.Col+1)/(2*catalog.Rules.Width)
		return 2*(3*row+col) + min(last.Row-first.Row, 1)
	}
	const suspicion = -2
	return &tastes{s, []*theory{
		newTheory(s, noHabit, 1, 0),
		newTheory(s, depth, 4, suspicion),
		newTheory(s, regionAndHeading, 8, suspicion),
		newTheory(s, exactBerth, 30, suspicion),
		newTheory(s, exactBerth, 1, suspicion),
	}}
}

func newTheory(s *odds.Squadron, groupOf func(berth int) int, doubt, logTrust float64) *theory {
	t := &theory{groupOf: make([]int, len(s.All)), doubt: doubt, logTrust: logTrust}
	for i := range s.All {
		t.groupOf[i] = groupOf(i)
	}
	groups := slices.Max(t.groupOf) + 1
	t.usual, t.seen = make([]float64, groups), make([]float64, groups)
	for i := range s.All {
		t.usual[t.groupOf[i]] += s.All[i].Chance / float64(s.Count)
	}
	return t
}

// taste returns how much likelier than usual the theory holds a berth to be.
func (t *theory) taste(berth int) float64 {
	group := t.groupOf[berth]
	return (t.seen[group]/t.usual[group] + t.doubt) / (t.ships + t.doubt)
}

// learn takes in the berths that the class had in one game, and sets the
// squadron's tastes for the next.
func (t *tastes) learn(berths []int) {
	best := math.Inf(-1)
	for _, theory := range t.theories {
		theory.learn(berths)
		best = max(best, theory.logTrust+theory.logFit)
	}
	trust, total := make([]float64, len(t.theories)), 0.0
	for i, theory := range t.theories {
		trust[i] = math.Exp(theory.logTrust + theory.logFit - best)
		total += trust[i]
	}
	for berth := range t.squadron.All {
		taste := 0.0
		for i, theory := range t.theories {
			taste += trust[i] * theory.taste(berth)
		}
		t.squadron.All[berth].Taste = taste / total
	}
}

func (t *theory) learn(berths []int) {
	t.logFit *= memory
	for _, berth := range berths {
		t.logFit += math.Log(t.taste(berth))
	}
	for group := range t.seen {
		t.seen[group] *= memory
	}
	for _, berth := range berths {
		t.seen[t.groupOf[berth]]++
	}
	t.ships = t.ships*memory + float64(len(berths))
}
