package layout

import (
	"math/rand/v2"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

const (
	// uniformTries is 25 times what a classic fleet takes on average.
	uniformTries  = 100_000
	movesPerPiece = 500
)

// Uniform draws a fleet so that every legal one is equally likely. If no try
// succeeds it returns a Stirred fleet instead, and exact is false.
func (c *Catalog) Uniform(rng *rand.Rand) (fleet rules.Fleet, exact bool) {
	board, pieces := c.NewBoard(), c.Pieces()
	for range uniformTries {
		if board.try(pieces, rng) {
			return board.Fleet(), true
		}
	}
	return c.Stirred(rng), false
}

// try gives each piece any of its berths, whatever the others got, and gives up
// at the first clash. Every legal fleet has the same chance to come of it.
func (b *Board) try(pieces []*Class, rng *rand.Rand) bool {
	b.keepFirst(0)
	for _, class := range pieces {
		berth := class.anyBerth(rng)
		if !b.Fits(berth) {
			return false
		}
		b.Put(berth)
	}
	return true
}

// Stirred starts from any legal fleet and offers its pieces random berths, which
// they take if they fit. Each move is as likely as its reverse, so the fleet
// tends to uniform among those that such moves can reach.
func (c *Catalog) Stirred(rng *rand.Rand) rules.Fleet {
	start, _ := c.Rules.Arrange(rng) // It cannot fail for a valid ruleset.
	b := c.NewBoard()
	for _, piece := range start {
		class, i := c.Find(piece)
		b.Put(&class.Berths[i])
	}
	for range movesPerPiece {
		for i, berth := range b.berths {
			b.paint(berth, 0)
			if offer := berth.Class.anyBerth(rng); b.Fits(offer) {
				b.berths[i] = offer
			}
			b.paint(b.berths[i], uint8(berth.Class.Kind)+1)
		}
	}
	return b.Fleet()
}

func (c *Class) anyBerth(rng *rand.Rand) *Berth { return &c.Berths[rng.IntN(len(c.Berths))] }
