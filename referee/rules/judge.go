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
	// More pieces than any field holds are WrongFleet, which outranks their spacing.
	faults = append(faults, r.spacingFaults(fleet[:min(len(fleet), MaxSide*MaxSide)])...)
	sortFaults(faults)
	return faults
}

func (r *Ruleset) describe(piece Piece) string {
	return fmt.Sprintf("the %s at %s", piece.class(), r.labels(piece.Cells))
}

// countFaults compares the pieces of each kind and size with the ruleset's.
func (r *Ruleset) countFaults(fleet Fleet) []Fault {
	if len(fleet) == 0 {
		return []Fault{faultf(WrongFleet, nil, "the placement has no pieces")}
	}
	quotas := r.quotas()
	placed := make(map[class]int, len(quotas))
	for _, q := range quotas {
		placed[q.class] = 0
	}
	for _, piece := range fleet {
		if _, listed := placed[piece.class()]; !listed {
			quotas = append(quotas, quota{piece.class(), 0})
		}
		placed[piece.class()]++
	}
	var faults []Fault
	var cells map[class][]Cell
	for _, q := range quotas {
		switch count := placed[q.class]; {
		case count < q.count:
			faults = append(faults, faultf(WrongFleet, nil, "too few %ss: the rules ask for %d and the fleet has %d", q.class, q.count, count))
		case count > q.count:
			if cells == nil {
				cells = cellsByClass(fleet)
			}
			fault := faultf(WrongFleet, cells[q.class], "too many %ss: the rules ask for %d and the fleet has %d", q.class, q.count, count)
			if len(fault.Cells) > 0 {
				fault.Message += ", at " + r.labels(fault.Cells)
			}
			faults = append(faults, fault)
		}
	}
	return faults
}

func cellsByClass(fleet Fleet) map[class][]Cell {
	cells := map[class][]Cell{}
	for _, piece := range fleet {
		cells[piece.class()] = append(cells[piece.class()], piece.Cells...)
	}
	return cells
}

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
	i := slices.IndexFunc(r.Ships, func(c ShipClass) bool { return c.Size == len(cells) })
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
