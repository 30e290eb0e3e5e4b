package rules

import (
	"fmt"
	"slices"
	"strings"
)

// Judge returns every fault of a fleet, the verdict first. A legal fleet has none.
func (r *Ruleset) Judge(fleet Fleet) []Fault {
	faults := r.countFaults(fleet)
	for _, piece := range fleet {
		faults = append(faults, r.pieceFaults(piece)...)
	}
	faults = append(faults, r.spacingFaults(fleet)...)
	sortFaults(faults)
	return faults
}

func (r *Ruleset) describe(piece Piece) string {
	return fmt.Sprintf("the %s at %s", pieceName(piece.Kind, len(piece.Cells)), r.labels(piece.Cells))
}

// countFaults compares the pieces of each kind and size with the ruleset's.
func (r *Ruleset) countFaults(fleet Fleet) []Fault {
	if len(fleet) == 0 {
		return []Fault{faultf(WrongFleet, nil, "the placement has no pieces")}
	}
	quotas := r.quotas()
	placed := make([]int, len(quotas))
	for _, piece := range fleet {
		i := slices.IndexFunc(quotas, piece.fills)
		if i < 0 {
			i = len(quotas)
			quotas, placed = append(quotas, quota{piece.Kind, len(piece.Cells), 0}), append(placed, 0)
		}
		placed[i]++
	}
	var faults []Fault
	for i, q := range quotas {
		switch name := pieceName(q.kind, q.size); {
		case placed[i] < q.count:
			faults = append(faults, faultf(WrongFleet, nil, "too few %ss: the rules ask for %d and the fleet has %d", name, q.count, placed[i]))
		case placed[i] > q.count:
			var cells []Cell
			for _, piece := range fleet {
				if piece.fills(q) {
					cells = append(cells, piece.Cells...)
				}
			}
			message := fmt.Sprintf("too many %ss: the rules ask for %d and the fleet has %d", name, q.count, placed[i])
			if len(cells) > 0 {
				message += ", at " + r.labels(cells)
			}
			faults = append(faults, Fault{WrongFleet, message, cells})
		}
	}
	return faults
}

func (p Piece) fills(q quota) bool { return p.Kind == q.kind && len(p.Cells) == q.size }

// pieceFaults judges what can be seen of one piece alone.
func (r *Ruleset) pieceFaults(piece Piece) []Fault {
	var faults []Fault
	var outside []Cell
	for _, cell := range piece.Cells {
		if cell != Nowhere() && !r.Contains(cell) {
			outside = append(outside, cell)
		}
	}
	if len(outside) > 0 {
		faults = append(faults, faultf(WrongField, outside, "%s is off the field: %s", r.describe(piece), r.extent()))
	}
	if piece.Kind == Ship && len(piece.Cells) > 0 && !slices.Contains(piece.Cells, Nowhere()) {
		if problem := r.shapeProblem(piece.Cells); problem != "" {
			faults = append(faults, faultf(WrongShape, piece.Cells, "%s %s", r.describe(piece), problem))
		}
	}
	return faults
}

// shapeProblem says what is wrong with a ship's outline, or nothing.
func (r *Ruleset) shapeProblem(cells []Cell) string {
	shape, known := shapeOf(cells)
	if !known {
		distinct := make(map[Cell]bool, len(cells))
		for _, cell := range cells {
			if distinct[cell] {
				return fmt.Sprintf("lists %s twice", r.Label(cell))
			}
			distinct[cell] = true
		}
		if !joinedBySides(cells[0], distinct) {
			return "is broken: a ship's cells must join by their sides, with no gap"
		}
	}
	i := slices.IndexFunc(r.Ships, func(class ShipClass) bool { return class.Size == len(cells) })
	if i < 0 || known && slices.Contains(r.Ships[i].Shapes, shape) {
		return ""
	}
	var allowed []string
	for _, shape := range r.Ships[i].Shapes {
		allowed = append(allowed, shape.String())
	}
	return "has a shape that is not allowed: it must be " + strings.Join(allowed, " or ")
}

// joinedBySides reports whether all the cells can be reached from start. It
// empties the set as it goes.
func joinedBySides(start Cell, cells map[Cell]bool) bool {
	delete(cells, start)
	for reached := []Cell{start}; len(reached) > 0; reached = reached[1:] {
		for _, step := range steps[:4] {
			if next := reached[0].plus(step); cells[next] {
				delete(cells, next)
				reached = append(reached, next)
			}
		}
	}
	return len(cells) == 0
}

// spacingFaults finds pieces that share a cell or lie too close, once for each pair.
func (r *Ruleset) spacingFaults(fleet Fleet) []Fault {
	var faults []Fault
	reported := map[[2]int]bool{}
	firstReport := func(a, b int) bool {
		seen := reported[[2]int{a, b}]
		reported[[2]int{a, b}] = true
		return !seen
	}
	// owners holds, for each cell, 1 + the index of the first piece on it.
	owners := make([]int, r.Width*r.Height)
	for i, piece := range fleet {
		for _, cell := range piece.Cells {
			if !r.Contains(cell) {
				continue
			}
			if other := owners[r.index(cell)] - 1; other < 0 {
				owners[r.index(cell)] = i + 1
			} else if other != i && firstReport(other, i) {
				faults = append(faults, faultf(Overlap, []Cell{cell}, "%s and %s both lie on %s: no two pieces may share a cell",
					r.describe(fleet[other]), r.describe(piece), r.Label(cell)))
			}
		}
		for _, cell := range piece.Cells {
			for s, step := range steps {
				near := cell.plus(step)
				if !r.Contains(cell) || !r.Contains(near) {
					continue
				}
				other := owners[r.index(near)] - 1
				if other < 0 || other == i {
					continue
				}
				if contact := r.ContactBetween(fleet[other].Kind, piece.Kind); s < contact.reach() && firstReport(other, i) {
					faults = append(faults, r.touchingFault(fleet[other], piece, near, cell, contact))
				}
			}
		}
	}
	return faults
}

func (r *Ruleset) touchingFault(a, b Piece, onA, onB Cell, contact Contact) Fault {
	rule := "they may not touch, even at a corner"
	if contact == ContactCorners {
		rule = "they may touch only at a corner"
	}
	return faultf(Touching, []Cell{onA, onB}, "%s touches %s where %s meets %s: %s",
		r.describe(a), r.describe(b), r.Label(onA), r.Label(onB), rule)
}
