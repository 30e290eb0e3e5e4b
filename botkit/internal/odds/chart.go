// Package odds estimates where the enemy's ships lie, given what is known.
//
// Every way to account for the hits is listed and weighed. The ships that have
// not been found are a mean field: each is spread over its berths in proportion
// to the chance that the others leave it room there. Nothing is sampled, so the
// estimate has no noise, and its work is bounded by counts alone.
package odds

import (
	"github.com/seabattle-arena/seabattle/botkit"
	"github.com/seabattle-arena/seabattle/botkit/internal/layout"
	"github.com/seabattle-arena/seabattle/referee/rules"
)

// rounds is how often an update refines the mean field. Few are needed, because
// it starts from the previous move's.
const rounds = 2

// A Chart follows one field through a game.
type Chart struct {
	// Squadrons holds the classes of ship, largest first.
	Squadrons []*Squadron

	catalog  *layout.Catalog
	evidence evidence
	accounts accounts
	// foundCover is the chance that a ship with a hit on it covers each patch.
	foundCover []float64
	room       []float64 // scratch for roomFor
}

// A Squadron is the ships of one class.
type Squadron struct {
	*layout.Class
	// All has a place for each of the class's berths, in the same order.
	All []Place
	// Hidden holds the places still possible that have no hit on them, and Found
	// those that have.
	Hidden, Found []*Place

	// unplaced counts the ships whose cells are not known, and hidden is how many
	// of those are expected to have no hit on them.
	unplaced int
	hidden   float64
	// cover is the chance that one hidden ship covers each patch, and space the
	// total weight of the places open to it.
	cover []float64
	space float64
}

// A Place is a berth with its odds.
type Place struct {
	*layout.Berth
	// Taste is how much likelier the enemy is to use the berth than a uniform
	// fleet would be. It starts at 1; change it only before Reset.
	Taste float64
	// Chance is the probability that a ship lies exactly here.
	Chance float64

	squadron *Squadron
	patches  patches
	// share is the chance that one given hidden ship lies here.
	share float64
	// weight is scratch, and hits counts the hits under a found place.
	weight float64
	hits   int
}

// NewChart returns a chart that is ready for Reset.
func NewChart(catalog *layout.Catalog) *Chart {
	size := patchCount(catalog.Rules)
	c := &Chart{
		catalog: catalog, evidence: newEvidence(catalog), accounts: newAccounts(catalog),
		foundCover: make([]float64, size), room: make([]float64, size),
	}
	for _, class := range catalog.Classes {
		if class.Kind != rules.Ship {
			continue
		}
		s := &Squadron{Class: class, All: make([]Place, len(class.Berths)), cover: make([]float64, size)}
		for i, p := range patchesOf(catalog, class) {
			s.All[i] = Place{Berth: &class.Berths[i], Taste: 1, squadron: s, patches: p}
		}
		c.Squadrons = append(c.Squadrons, s)
	}
	return c
}

// ForgetTastes sets every place's Taste back to 1.
func (c *Chart) ForgetTastes() {
	for _, s := range c.Squadrons {
		for i := range s.All {
			s.All[i].Taste = 1
		}
	}
}

// Reset starts a game: it estimates the odds on a field that nobody has fired at.
func (c *Chart) Reset() {
	c.evidence.reset()
	clear(c.foundCover)
	for _, s := range c.Squadrons {
		s.unplaced, s.hidden, s.Hidden, s.Found = s.Count, float64(s.Count), s.Hidden[:0], s.Found[:0]
		for i := range s.All {
			s.All[i].share = s.All[i].Taste
			s.Hidden = append(s.Hidden, &s.All[i])
		}
		s.spread()
	}
	for range 3 * rounds {
		c.weighHidden()
	}
	c.publish()
}

// Update takes in all that has happened on the field since the last call. No
// cell of it may be marked as chosen.
func (c *Chart) Update(field *botkit.Field) {
	c.evidence.read(field, c.Squadrons)
	for _, s := range c.Squadrons {
		c.evidence.sift(s)
		s.spread()
	}
	c.accounts.list(c.evidence.hits, c.Squadrons)
	clear(c.foundCover)
	for range rounds {
		c.weighFound()
		c.weighHidden()
	}
	c.publish()
}

func (c *Chart) publish() {
	for _, s := range c.Squadrons {
		for _, p := range s.Hidden {
			p.Chance = s.hidden * p.share
		}
	}
}

// Accounts returns how many ways there are to account for the hits, or 0 if
// there are too many to list.
func (c *Chart) Accounts() int { return len(c.accounts.all) }
