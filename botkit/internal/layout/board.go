package layout

import (
	"math"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

// A Board is a fleet being put together.
type Board struct {
	catalog *Catalog
	berths  []*Berth
	// kinds holds, for each cell, 1 + the kind of the piece on it.
	kinds []uint8
	// contact is the rule between a kind of piece and a value of kinds.
	contact [4][5]rules.Contact
}

// NewBoard returns an empty field.
func (c *Catalog) NewBoard() *Board {
	b := &Board{catalog: c, kinds: make([]uint8, c.Area())}
	for kind := range b.contact {
		for other := range b.contact {
			b.contact[kind][other+1] = c.Rules.ContactBetween(rules.PieceKind(kind), rules.PieceKind(other))
		}
	}
	return b
}

// Fits reports whether the rules allow a piece beside those on the board.
func (b *Board) Fits(berth *Berth) bool {
	for i, cell := range berth.zone {
		if other := b.kinds[cell]; other != 0 && i < int(berth.reach[b.contact[berth.Class.Kind][other]]) {
			return false
		}
	}
	return true
}

// Put adds a piece that fits.
func (b *Board) Put(berth *Berth) {
	b.berths = append(b.berths, berth)
	b.paint(berth, uint8(berth.Class.Kind)+1)
}

// PutCheapest adds a piece of the class where it fits at the lowest cost, and
// returns its berth, or nil if it fits nowhere.
func (b *Board) PutCheapest(class *Class, cost func(*Berth) float64) *Berth {
	var cheapest *Berth
	lowest := math.Inf(1)
	for i := range class.Berths {
		if berth := &class.Berths[i]; b.Fits(berth) {
			if c := cost(berth); c < lowest {
				cheapest, lowest = berth, c
			}
		}
	}
	if cheapest != nil {
		b.Put(cheapest)
	}
	return cheapest
}

// Fill adds the pieces in order, each at its lowest cost. If one fits nowhere,
// it leaves the board as it was and returns false.
func (b *Board) Fill(pieces []*Class, cost func(*Berth) float64) bool {
	before := len(b.berths)
	for _, class := range pieces {
		if b.PutCheapest(class, cost) == nil {
			b.keepFirst(before)
			return false
		}
	}
	return true
}

// TakeLast takes off the piece that was put last.
func (b *Board) TakeLast() { b.keepFirst(len(b.berths) - 1) }

// Covers reports whether a piece lies on the cell.
func (b *Board) Covers(cell int16) bool { return b.kinds[cell] != 0 }

// keepFirst takes off all pieces but the first n.
func (b *Board) keepFirst(n int) {
	for _, berth := range b.berths[n:] {
		b.paint(berth, 0)
	}
	b.berths = b.berths[:n]
}

func (b *Board) paint(berth *Berth, kind uint8) {
	for _, cell := range berth.Cells() {
		b.kinds[cell] = kind
	}
}

// Fleet returns the pieces on the board.
func (b *Board) Fleet() rules.Fleet {
	fleet := make(rules.Fleet, len(b.berths))
	for i, berth := range b.berths {
		fleet[i] = rules.Piece{Kind: berth.Class.Kind, Cells: make([]rules.Cell, berth.Class.Size)}
		for j, cell := range berth.Cells() {
			fleet[i].Cells[j] = b.catalog.Cell(cell)
		}
	}
	return fleet
}
