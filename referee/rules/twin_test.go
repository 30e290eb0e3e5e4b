package rules_test

import (
	"maps"
	"slices"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

// The twin is the rulebook written out naively. It shares no logic with the
// engine, and works everything out afresh from the list of shots.

func twinVerdict(r *rules.Ruleset, fleet rules.Fleet) string {
	broken := map[rules.ViolationKind]bool{}
	missing := map[[2]int]int{{int(rules.Mine), 1}: r.Mines, {int(rules.Minesweeper), 1}: r.Minesweepers, {int(rules.Submarine), 1}: r.Submarines}
	shapes := map[int][]rules.Shape{}
	for _, class := range r.Ships {
		missing[[2]int{int(rules.Ship), class.Size}], shapes[class.Size] = class.Count, class.Shapes
	}
	note := func(kind rules.ViolationKind, found bool) {
		if found {
			broken[kind] = true
		}
	}
	for i, piece := range fleet {
		missing[[2]int{int(piece.Kind), len(piece.Cells)}]--
		note(rules.WrongShape, piece.Kind == rules.Ship && !slices.Contains(shapes[len(piece.Cells)], twinShape(piece.Cells)))
		for _, a := range piece.Cells {
			note(rules.WrongField, !twinContains(r, a))
			for _, other := range fleet[:i] {
				for _, b := range other.Cells {
					note(rules.Overlap, a == b)
					note(rules.Touching, twinTooClose(r, piece.Kind, other.Kind, squareDistance(a, b)))
				}
			}
		}
	}
	for _, count := range missing {
		note(rules.WrongFleet, count != 0)
	}
	if len(broken) == 0 {
		return "LEGAL"
	}
	return slices.Min(slices.Collect(maps.Keys(broken))).String()
}

func twinContains(r *rules.Ruleset, c rules.Cell) bool {
	return min(c.Row, c.Col) >= 0 && c.Row < r.Height && c.Col < r.Width
}

func squareDistance(a, b rules.Cell) int {
	return (a.Row-b.Row)*(a.Row-b.Row) + (a.Col-b.Col)*(a.Col-b.Col)
}

func twinTooClose(r *rules.Ruleset, a, b rules.PieceKind, distance int) bool {
	contact := r.Contact
	if a == rules.Mine || a == rules.Minesweeper || b == rules.Mine || b == rules.Minesweeper {
		contact = r.MineContact
	} else if a == rules.Submarine || b == rules.Submarine {
		return false
	}
	return distance == 1 && contact != rules.ContactAny || distance == 2 && contact == rules.ContactNone
}

// twinShape knows a shape by the distances between its cells, or returns -1.
func twinShape(cells []rules.Cell) rules.Shape {
	var distances, ofALine []int
	for i, a := range cells {
		for j, b := range cells[:i] {
			distances, ofALine = append(distances, squareDistance(a, b)), append(ofALine, (i-j)*(i-j))
		}
	}
	slices.Sort(distances)
	slices.Sort(ofALine)
	for shape, patterns := range [][][]int{
		rules.Straight: {ofALine},
		rules.Bent:     {{1, 1, 2}, {1, 1, 1, 2, 4, 5}},
		rules.Square:   {{1, 1, 1, 1, 2, 2}},
		rules.Zigzag:   {{1, 1, 1, 2, 2, 5}},
		rules.Tee:      {{1, 1, 1, 2, 2, 4}},
	} {
		if slices.ContainsFunc(patterns, func(p []int) bool { return slices.Equal(p, distances) }) {
			return rules.Shape(shape)
		}
	}
	return -1
}

type twin struct {
	r            *rules.Ruleset
	fleets       [2]rules.Fleet
	fired, named [2]map[rules.Cell]bool // by each seat
	faults       [2]int
	turn         rules.Seat
	owed         []rules.Disclosure
	result       rules.Result
}

func newTwin(r *rules.Ruleset, fleets [2]rules.Fleet) *twin {
	return &twin{r: r, fleets: fleets, fired: [2]map[rules.Cell]bool{{}, {}}, named: [2]map[rules.Cell]bool{{}, {}}, result: rules.Result{Winner: rules.Nobody}}
}

// intact returns a seat's unhit cells of these kinds, and how many pieces have any.
func (w *twin) intact(seat rules.Seat, kinds ...rules.PieceKind) (cells []rules.Cell, pieces int) {
	for _, piece := range w.fleets[seat] {
		if left := w.unhit(seat, piece); len(left) > 0 && slices.Contains(kinds, piece.Kind) {
			cells, pieces = append(cells, left...), pieces+1
		}
	}
	slices.SortFunc(cells, rules.Cell.Compare)
	return cells, pieces
}

func (w *twin) unhit(seat rules.Seat, piece rules.Piece) []rules.Cell {
	return slices.DeleteFunc(slices.Clone(piece.Cells), func(c rules.Cell) bool { return w.fired[1-seat][c] })
}

func (w *twin) afloat(seat rules.Seat) int {
	_, pieces := w.intact(seat, rules.Ship, rules.Submarine)
	return pieces
}

func (w *twin) call() (rules.Seat, rules.Call) {
	for ; len(w.owed) > 0; w.owed = w.owed[1:] {
		debt := w.owed[0]
		choices, _ := w.intact(debt.By, rules.Ship, rules.Submarine)
		if debt.Kind == rules.Mine {
			choices, _ = w.intact(debt.By, rules.Mine)
		}
		if len(choices) > 0 {
			return debt.By, rules.Call{Kind: rules.CallToDisclose, Disclose: debt.Kind, Choices: choices}
		}
	}
	shots := 1
	if w.r.Turn == rules.Salvo {
		if shots = w.r.SalvoShots; shots == 0 {
			shots = w.afloat(w.turn)
		}
	}
	return w.turn, rules.Call{Kind: rules.CallToFire, Shots: min(shots, w.r.Width*w.r.Height-len(w.fired[w.turn]))}
}

func (w *twin) answer(cells []rules.Cell) []rules.Event {
	seat, call := w.call()
	if call.Kind == rules.CallToDisclose {
		if !slices.Contains(call.Choices, cells[0]) {
			return w.violate(seat, rules.FalseDisclosure, false)
		}
		w.owed = w.owed[1:]
		return []rules.Event{rules.Disclosure{By: seat, Kind: call.Disclose, Cell: cells[0]}}
	}
	repeated := false
	for i, cell := range cells {
		repeated = repeated || w.named[seat][cell] || slices.Contains(cells[:i], cell)
	}
	switch {
	case slices.ContainsFunc(cells, func(c rules.Cell) bool { return !twinContains(w.r, c) }):
		return w.violate(seat, rules.WrongCoordinates, true)
	case len(cells) > call.Shots:
		return w.violate(seat, rules.OutOfTurn, false)
	case len(cells) < call.Shots:
		return w.violate(seat, rules.SkippedTurn, true)
	case repeated:
		return w.violate(seat, rules.RepeatedShot, true)
	}
	return w.volley(seat, cells)
}

func (w *twin) violate(seat rules.Seat, kind rules.ViolationKind, forgivable bool) []rules.Event {
	w.faults[seat]++
	w.turn = 1 - seat
	forgiven := forgivable && w.faults[seat] <= w.r.Strikes
	if !forgiven {
		w.result = rules.Result{Winner: 1 - seat, Ending: rules.Forfeit}
	}
	return []rules.Event{rules.Violation{By: seat, Fault: rules.Fault{Kind: kind}, Forgiven: forgiven}}
}

func (w *twin) volley(seat rules.Seat, cells []rules.Cell) (events []rules.Event) {
	for _, cell := range cells {
		w.named[seat][cell] = true
		events = append(events, w.shoot(seat, cell, false)...)
		switch own, theirs := w.afloat(seat), w.afloat(1-seat); {
		case own+theirs == 0:
			w.result = rules.Result{Winner: rules.Nobody, Ending: rules.Draw}
		case own == 0:
			w.result = rules.Result{Winner: 1 - seat, Ending: rules.FleetSunk}
		case theirs == 0:
			w.result = rules.Result{Winner: seat, Ending: rules.FleetSunk}
		default:
			continue
		}
		break
	}
	again := map[rules.TurnRule][]rules.Outcome{rules.UntilMiss: {rules.Hit, rules.Sunk, rules.SubmarineSunk}, rules.UntilMissOrSunk: {rules.Hit}}
	if !slices.Contains(again[w.r.Turn], events[0].(rules.Shot).Outcome) {
		w.turn = 1 - seat
	}
	return events
}

func (w *twin) shoot(seat rules.Seat, cell rules.Cell, dying bool) []rules.Event {
	shot, before := rules.Shot{By: seat, Cell: cell, Dying: dying}, w.fired[seat][cell]
	w.fired[seat][cell] = true
	targets := w.fleets[1-seat]
	switch i := slices.IndexFunc(targets, func(p rules.Piece) bool { return slices.Contains(p.Cells, cell) }); {
	case before:
		shot.Outcome = rules.Spent
	case i < 0:
		shot.Outcome = rules.Miss
	case targets[i].Kind == rules.Mine:
		shot.Outcome, w.owed = rules.MineHit, append(w.owed, rules.Disclosure{By: seat, Kind: rules.Ship})
	case targets[i].Kind == rules.Minesweeper:
		shot.Outcome, w.owed = rules.MinesweeperHit, append(w.owed, rules.Disclosure{By: seat, Kind: rules.Mine})
	case targets[i].Kind == rules.Submarine:
		shot.Outcome = rules.SubmarineSunk
		return append([]rules.Event{shot}, w.shoot(1-seat, cell, true)...)
	case len(w.unhit(1-seat, targets[i])) > 0:
		shot.Outcome = rules.Hit
	default:
		shot.Outcome, shot.SunkSize = rules.Sunk, len(targets[i].Cells)
		if w.r.Contact != rules.ContactAny {
			shot.SunkCells = slices.SortedFunc(slices.Values(targets[i].Cells), rules.Cell.Compare)
		}
	}
	return []rules.Event{shot}
}
