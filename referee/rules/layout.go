package rules

import (
	"cmp"
	"slices"
)

// A layout is a field on which a fleet is being arranged.
type layout struct {
	rules  *Ruleset
	pieces []loosePiece
	// kinds holds 1 + the kind of the piece on each cell, inside a rim of water.
	kinds [MaxSide + 2][MaxSide + 2]int8
	// reach holds, for a kind and a value of kinds, how many steps part the two.
	reach  [Submarine + 1][Submarine + 2]int
	probes int
}

// A loosePiece lies in one of its forms, with that form's origin on a cell.
type loosePiece struct {
	kind  PieceKind
	forms [][]Cell
	form  int
	at    Cell
}

// newLayout returns an empty field and the pieces to put on it, largest first.
func newLayout(r *Ruleset) *layout {
	l := &layout{rules: r}
	add := func(kind PieceKind, count int, forms [][]Cell) {
		l.pieces = append(l.pieces, slices.Repeat([]loosePiece{{kind: kind, forms: forms}}, count)...)
	}
	for _, class := range r.Ships {
		add(Ship, class.Count, class.Forms())
	}
	slices.SortStableFunc(l.pieces, func(a, b loosePiece) int { return cmp.Compare(len(b.forms[0]), len(a.forms[0])) })
	dot := [][]Cell{line(1)}
	add(Submarine, r.Submarines, dot)
	add(Mine, r.Mines, dot)
	add(Minesweeper, r.Minesweepers, dot)
	for a := Ship; a <= Submarine; a++ {
		for b := Ship; b <= Submarine; b++ {
			l.reach[a][b+1] = r.ContactBetween(a, b).reach()
		}
	}
	return l
}

func (l *layout) cell(c Cell) *int8 { return &l.kinds[c.Row+1][c.Col+1] }

func (l *layout) fits(kind PieceKind, form []Cell, at Cell) bool {
	l.probes++
	for _, offset := range form {
		if cell := at.plus(offset); !l.rules.Contains(cell) || *l.cell(cell) != 0 {
			return false
		}
	}
	for _, offset := range form {
		for s, step := range &steps {
			if s < l.reach[kind][*l.cell(at.plus(offset).plus(step))] {
				return false
			}
		}
	}
	return true
}

func (l *layout) clear()             { clear(l.kinds[:]) }
func (l *layout) put(p *loosePiece)  { l.paint(p, int8(p.kind)+1) }
func (l *layout) lift(p *loosePiece) { l.paint(p, 0) }

func (l *layout) paint(p *loosePiece, value int8) {
	for _, offset := range p.forms[p.form] {
		*l.cell(p.at.plus(offset)) = value
	}
}

func (l *layout) fleet() Fleet {
	fleet := make(Fleet, len(l.pieces))
	for i, p := range l.pieces {
		cells := slices.Clone(p.forms[p.form])
		for j := range cells {
			cells[j] = cells[j].plus(p.at)
		}
		fleet[i] = Piece{p.kind, cells}
	}
	return fleet
}
