package rules_test

import (
	"math/rand/v2"
	"testing"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

func ships(sizesAndCounts ...int) []rules.ShipClass {
	var classes []rules.ShipClass
	for i := 0; i < len(sizesAndCounts); i += 2 {
		classes = append(classes, rules.ShipClass{Size: sizesAndCounts[i], Count: sizesAndCounts[i+1], Shapes: []rules.Shape{rules.Straight}})
	}
	return classes
}

func tightFits() []*rules.Ruleset {
	classic, carrier := ships(4, 1, 3, 2, 2, 3, 1, 4), ships(5, 1, 4, 2, 3, 3, 2, 4, 1, 5)
	armada := ships(6, 1, 5, 2, 4, 3, 3, 4, 2, 5, 1, 6)
	tight := []*rules.Ruleset{
		{Name: "classic on 7x7", Width: 7, Height: 7, Ships: classic},
		{Name: "classic on 9x5", Width: 9, Height: 5, Ships: classic},
		{Name: "classic in one row", Width: 26, Height: 1, Ships: classic, Contact: rules.ContactAny},
		{Name: "classic with no water", Width: 5, Height: 4, Ships: classic, Contact: rules.ContactAny},
		{Name: "classic with 12 mines", Width: 10, Height: 10, Ships: classic, Mines: 12},
		{Name: "classic with 80 mines", Width: 10, Height: 10, Ships: classic, Mines: 80, MineContact: rules.ContactAny},
		{Name: "carrier on 9x9", Width: 9, Height: 9, Ships: carrier},
		{Name: "armada on 12x12", Width: 12, Height: 12, Ships: armada, Mines: 1, Minesweepers: 1, Submarines: 1},
		{Name: "169 boats", Width: 25, Height: 25, Ships: ships(1, 169)},
		{Name: "a chessboard", Width: 26, Height: 26, Ships: ships(1, 338), Contact: rules.ContactCorners},
		{Name: "338 dominoes", Width: 26, Height: 26, Ships: ships(2, 338), Contact: rules.ContactAny},
		{Name: "a crowd", Width: 26, Height: 26, Ships: ships(4, 12, 3, 24, 2, 36, 1, 40)},
		{Name: "a pinwheel", Width: 4, Height: 4, Ships: []rules.ShipClass{{Size: 4, Count: 4, Shapes: []rules.Shape{rules.Tee}}}, Contact: rules.ContactAny},
	}
	for _, r := range tight {
		r.Columns = rules.Latin
	}
	return tight
}

func TestArrangeGivesLegalFleets(t *testing.T) {
	for _, r := range append(rules.Presets(), tightFits()...) {
		t.Run(r.Name, func(t *testing.T) {
			if err := r.Validate(); err != nil {
				t.Fatal(err)
			}
			for seed := range uint64(5) {
				fleet, err := r.Arrange(rand.New(rand.NewPCG(seed, 1)))
				if faults := r.Judge(fleet); err != nil || len(faults) > 0 {
					t.Fatalf("seed %d: %v %v", seed, err, faults)
				}
			}
		})
	}
}

func BenchmarkArrange(b *testing.B) {
	for _, r := range append(rules.Presets(), tightFits()...) {
		b.Run(r.Name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 1))
			for b.Loop() {
				if _, err := r.Arrange(rng); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
