package odds

import (
	"slices"

	"github.com/seabattle-arena/seabattle/botkit"
	"github.com/seabattle-arena/seabattle/botkit/internal/layout"
)

// evidence is what shots say of each cell, in the form that judges a berth.
type evidence struct {
	catalog *layout.Catalog
	cells   []clue
	// hits lists the hit cells that no ship of known position accounts for.
	hits []int16
}

type clue struct {
	// barred is set where no ship of unknown position lies.
	barred bool
	// hitAt is 1 + the number of the shot that hit here, and sunkSize the size of
	// the ship which that shot sank.
	hitAt, sunkSize int
}

func newEvidence(catalog *layout.Catalog) evidence {
	return evidence{catalog: catalog, cells: make([]clue, catalog.Area())}
}

func (e *evidence) reset() { clear(e.cells) }

// read takes in the field. Sunk ships leave the reckoning only when all their
// cells are known; until then their hits are accounted for like any others.
func (e *evidence) read(field *botkit.Field, squadrons []*Squadron) {
	sunkCells := 0
	for n, shot := range field.Shots() {
		mark, c := field.At(shot.Cell), &e.cells[e.catalog.Index(shot.Cell)]
		if (mark == botkit.Wounded || mark == botkit.Sunk) && c.hitAt == 0 {
			c.hitAt, c.sunkSize = n+1, shot.SunkSize
		}
		sunkCells += shot.SunkSize
	}
	if sunk := field.Cells(func(cell botkit.Cell) bool { return field.At(cell) == botkit.Sunk }); len(sunk) == sunkCells {
		for _, cell := range sunk {
			e.cells[e.catalog.Index(cell)].barred = true
		}
		afloat := field.Afloat()
		for _, s := range squadrons {
			s.unplaced = 0
			for _, size := range afloat {
				if size == s.Size {
					s.unplaced++
				}
			}
		}
	}
	e.hits = e.hits[:0]
	for i := range int16(len(e.cells)) {
		if c := &e.cells[i]; c.hitAt == 0 {
			c.barred = c.barred || !field.MayHoldShip(e.catalog.Cell(i))
		} else if !c.barred {
			e.hits = append(e.hits, i)
		}
	}
}

// sift drops a squadron's places that have become impossible, and moves those
// that have been hit to Found.
func (e *evidence) sift(s *Squadron) {
	impossible := func(p *Place) bool { return s.unplaced == 0 || !e.allows(p) }
	s.Found = slices.DeleteFunc(s.Found, impossible)
	s.Hidden = slices.DeleteFunc(s.Hidden, func(p *Place) bool {
		if impossible(p) {
			return true
		}
		if p.hits > 0 {
			s.Found = append(s.Found, p)
		}
		return p.hits > 0
	})
}

// allows reports whether a ship here would have given the results heard. It
// counts the place's hits on the way.
func (e *evidence) allows(p *Place) bool {
	var last clue
	sinkings := 0
	p.hits = 0
	for _, cell := range p.Cells() {
		c := e.cells[cell]
		if c.barred {
			return false
		}
		if c.hitAt > 0 {
			p.hits++
		}
		if c.hitAt > last.hitAt {
			last = c
		}
		if c.sunkSize > 0 {
			sinkings++
		}
	}
	if len(e.hits) > 0 {
		for _, cell := range p.Halo(e.catalog.Rules.Contact) {
			if e.cells[cell].hitAt > 0 {
				return false
			}
		}
	}
	if p.hits == p.Class.Size {
		return sinkings == 1 && last.sunkSize == p.Class.Size
	}
	return sinkings == 0
}
