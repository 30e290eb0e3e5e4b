package rules

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
)

// The search for a fleet is bounded by counted work, so that its answer does
// not depend on the machine.
const (
	scatterTries = 20         // fleets dropped at random before packing one
	dropTries    = 200        // spots tried for a piece that is dropped
	packTries    = 20_000     // orders of packing tried
	packProbes   = 20_000_000 // spots tried in all of them
	stirRounds   = 4
)

var errNoRoom = errors.New("the fleet does not fit: no way was found to place every piece; " +
	"use a larger field, fewer pieces or a looser contact rule")

// Arrange returns a random legal fleet, though not every fleet is equally
// likely. It never fails for a ruleset that passes [Ruleset.Validate].
func (r *Ruleset) Arrange(rng *rand.Rand) (Fleet, error) {
	l := newLayout(r)
	if l.scatter(rng) {
		return l.fleet(), nil
	}
	if !l.pack(rng) && !l.searchWithFixedSeed() {
		return nil, errNoRoom
	}
	l.stir(rng)
	return r.mirror(l.fleet(), rng), nil
}

// searchWithFixedSeed is the search by which Validate accepts a ruleset, and so
// the one that Arrange can fall back on.
func (l *layout) searchWithFixedSeed() bool {
	*l = *newLayout(l.rules)
	rng := rand.New(rand.NewPCG(0, 0))
	return l.scatter(rng) || l.pack(rng)
}

// scatter drops the pieces at random, largest first, which is enough for all
// but crowded fields.
func (l *layout) scatter(rng *rand.Rand) bool {
	for range scatterTries {
		l.clear()
		placed := 0
		for placed < len(l.pieces) && l.drop(&l.pieces[placed], rng) {
			placed++
		}
		if placed == len(l.pieces) {
			return true
		}
	}
	return false
}

// drop puts a piece on a random free spot, or leaves it as it was.
func (l *layout) drop(p *loosePiece, rng *rand.Rand) bool {
	for range dropTries {
		form, at := rng.IntN(len(p.forms)), Cell{rng.IntN(l.rules.Height), rng.IntN(l.rules.Width)}
		if l.fits(p.kind, p.forms[form], at) {
			p.form, p.at = form, at
			l.put(p)
			return true
		}
	}
	return false
}

// pack climbs toward an order and a turning of the pieces in which all of them
// fit when each takes the first free spot. Each step turns one piece and may
// swap it with another, and is undone if it leaves more cells out.
func (l *layout) pack(rng *rand.Rand) bool {
	turn := rng.IntN(8)
	for i := range l.pieces {
		l.pieces[i].form = turn % len(l.pieces[i].forms)
	}
	l.probes = 0
	best, fewestOut := slices.Clone(l.pieces), l.fill()
	for try := 0; fewestOut > 0 && try < packTries && l.probes < packProbes; try++ {
		copy(l.pieces, best)
		a, b := &l.pieces[rng.IntN(len(best))], &l.pieces[rng.IntN(len(best))]
		a.form = rng.IntN(len(a.forms))
		if rng.IntN(2) == 0 {
			*a, *b = *b, *a
		}
		if out := l.fill(); out <= fewestOut {
			fewestOut = out
			copy(best, l.pieces)
		}
	}
	return fewestOut == 0
}

// fill starts afresh, puts each piece on its first free spot, and returns how
// many cells the pieces that found none have.
func (l *layout) fill() (out int) {
	l.clear()
	for i := range l.pieces {
		if p := &l.pieces[i]; !l.putFirst(p) {
			out += len(p.forms[0])
		}
	}
	return out
}

// putFirst turns the piece only if it fits nowhere as it is.
func (l *layout) putFirst(p *loosePiece) bool {
	for range p.forms {
		for row := range l.rules.Height {
			for col := range l.rules.Width {
				if l.fits(p.kind, p.forms[p.form], Cell{row, col}) {
					p.at = Cell{row, col}
					l.put(p)
					return true
				}
			}
		}
		p.form = (p.form + 1) % len(p.forms)
	}
	return false
}

// stir moves the pieces of a packed fleet about in whatever room is left.
func (l *layout) stir(rng *rand.Rand) {
	for range stirRounds * len(l.pieces) {
		p := &l.pieces[rng.IntN(len(l.pieces))]
		l.lift(p)
		if !l.drop(p, rng) {
			l.put(p)
		}
	}
}

// mirror hides the corner from which a fleet was packed.
func (r *Ruleset) mirror(fleet Fleet, rng *rand.Rand) Fleet {
	flipRows, flipCols := rng.IntN(2) == 0, rng.IntN(2) == 0
	for _, piece := range fleet {
		for i := range piece.Cells {
			if flipRows {
				piece.Cells[i].Row = r.Height - 1 - piece.Cells[i].Row
			}
			if flipCols {
				piece.Cells[i].Col = r.Width - 1 - piece.Cells[i].Col
			}
		}
		slices.SortFunc(piece.Cells, Cell.Compare)
	}
	slices.SortStableFunc(fleet, func(a, b Piece) int { return cmp.Compare(len(b.Cells), len(a.Cells)) })
	return fleet
}
