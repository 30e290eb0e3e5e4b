package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

// everyFleet yields, by brute force, each legal fleet once. Pieces of one kind
// and size are not told apart.
func everyFleet(r *rules.Ruleset, yield func(rules.Fleet) bool) {
	var spots [][]rules.Piece // for each piece, everywhere that it could lie
	var sameAsLast []bool
	add := func(kind rules.PieceKind, class rules.ShipClass) {
		var all []rules.Piece
		for _, form := range class.Forms() {
			for at := range r.Width * r.Height {
				piece := rules.Piece{Kind: kind}
				for _, c := range form {
					piece.Cells = append(piece.Cells, rules.Cell{Row: c.Row + at/r.Width, Col: c.Col + at%r.Width})
				}
				if !slices.ContainsFunc(piece.Cells, func(c rules.Cell) bool { return !r.Contains(c) }) {
					all = append(all, piece)
				}
			}
		}
		for i := range class.Count {
			spots, sameAsLast = append(spots, all), append(sameAsLast, i > 0)
		}
	}
	for _, class := range r.Ships {
		add(rules.Ship, class)
	}
	add(rules.Mine, ships(1, r.Mines)[0])
	add(rules.Minesweeper, ships(1, r.Minesweepers)[0])
	add(rules.Submarine, ships(1, r.Submarines)[0])
	var extend func(fleet rules.Fleet, after int) bool
	extend = func(fleet rules.Fleet, after int) bool {
		switch faults := r.Judge(fleet); {
		case len(faults) == 0:
			return yield(fleet)
		case len(fleet) == len(spots) || faults[len(faults)-1].Kind != rules.WrongFleet:
			return true // no further piece can mend it
		}
		for i, piece := range spots[len(fleet)] {
			if (i > after || !sameAsLast[len(fleet)]) && !extend(append(fleet, piece), i) {
				return false
			}
		}
		return true
	}
	extend(nil, -1)
}

func TestValidateAcceptsJustTheSmallFleetsThatFit(t *testing.T) {
	rng, outcomes := rand.New(rand.NewPCG(5, 7)), map[bool]int{}
	for range 40 {
		r := &rules.Ruleset{
			Width: 2 + rng.IntN(3), Height: 2 + rng.IntN(2), Columns: rules.Latin, Ships: ships(3, rng.IntN(2), 2, 1, 1, rng.IntN(2)),
			Contact: rules.Contact(rng.IntN(3)), MineContact: rules.Contact(rng.IntN(3)), Mines: rng.IntN(3), Submarines: rng.IntN(2),
		}
		r.Ships[0].Shapes[0] = rules.Shape(rng.IntN(2))
		fits := false
		everyFleet(r, func(rules.Fleet) bool { fits = true; return false })
		if err := r.Validate(); fits != (err == nil) {
			t.Errorf("%+v: fits is %t, but got %v", *r, fits, err)
		}
		outcomes[fits]++
	}
	if outcomes[true] < 8 || outcomes[false] < 8 {
		t.Errorf("the cases are one-sided: %v", outcomes)
	}
}

func TestArrangeReachesEveryFleet(t *testing.T) {
	r, rng := rulesFor(rules.Ruleset{}, "aa. ... b.."), rand.New(rand.NewPCG(6, 7))
	unseen := map[string]bool{}
	everyFleet(r, func(fleet rules.Fleet) bool { unseen[fmt.Sprint(fleet.Sorted())] = true; return true })
	if len(unseen) != 24 {
		t.Fatalf("found %d fleets, want 24", len(unseen))
	}
	for range 1000 {
		delete(unseen, fmt.Sprint(anyFleet(r, rng).Sorted()))
	}
	if len(unseen) > 0 {
		t.Errorf("never arranged: %v", unseen)
	}
}
