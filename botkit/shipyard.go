package botkit

import (
	"math/rand/v2"

	"github.com/seabattle-arena/seabattle/botkit/internal/layout"
)

// A Shipyard draws legal fleets in several styles. Making one lists every way
// that each piece can lie, so keep it for as long as the rules stay the same.
// It is safe for concurrent use.
type Shipyard struct{ catalog *layout.Catalog }

// NewShipyard returns a shipyard for a valid ruleset.
func NewShipyard(r *Ruleset) *Shipyard { return &Shipyard{layout.NewCatalog(r)} }

// Uniform draws a fleet so that every legal one is equally likely, by placing
// all pieces at random until none clash.
//
// On a crowded field 100,000 such tries may all fail. It then moves the pieces
// of a legal fleet about at random, and exact is false. That comes close to
// uniform while the pieces have room to move, but not where they are locked in.
func (s *Shipyard) Uniform(rng *rand.Rand) (fleet Fleet, exact bool) { return s.catalog.Uniform(rng) }

// EdgeHugging lays each piece along an edge, or as near to one as there is room.
// On a field too crowded for that, it returns any legal fleet.
func (s *Shipyard) EdgeHugging(rng *rand.Rand) Fleet { return s.catalog.EdgeHugging(rng) }

// Perelman packs the ships of two or more cells tightly into one corner, and
// spreads the other pieces at random over the rest. On a field too crowded for
// that, it returns any legal fleet.
func (s *Shipyard) Perelman(rng *rand.Rand) Fleet { return s.catalog.Perelman(rng) }
