package rules_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

func verdictOn(r *rules.Ruleset, fleet rules.Fleet) string {
	if faults := r.Judge(fleet); len(faults) > 0 {
		return faults[0].Kind.String()
	}
	return "LEGAL"
}

func TestContact(t *testing.T) {
	// Each field is legal from this rule on, for ships and for mines.
	for _, c := range []struct {
		field        string
		ships, mines rules.Contact
	}{
		{"aa.b", rules.ContactNone, rules.ContactNone},
		{"...a .... b...", rules.ContactNone, rules.ContactNone},
		{"..a b..", rules.ContactNone, rules.ContactNone},
		{"aa. ..b", rules.ContactCorners, rules.ContactNone},
		{".aa b..", rules.ContactCorners, rules.ContactNone},
		{"aab", rules.ContactAny, rules.ContactNone},
		{"aa .b", rules.ContactAny, rules.ContactNone},
		{"aa@ .@@", rules.ContactNone, rules.ContactNone},
		{"a. .*", rules.ContactNone, rules.ContactCorners},
		{"@^", rules.ContactNone, rules.ContactAny},
		{"a.* ..*", rules.ContactNone, rules.ContactAny},
		{"a.*. ...^", rules.ContactNone, rules.ContactCorners},
	} {
		for ships := rules.ContactNone; ships <= rules.ContactAny; ships++ {
			for mines := rules.ContactNone; mines <= rules.ContactAny; mines++ {
				want := map[bool]string{true: "LEGAL", false: "TOUCHING"}[ships >= c.ships && mines >= c.mines]
				if got := verdictOn(rulesFor(rules.Ruleset{Contact: ships, MineContact: mines}, c.field), drawn(c.field)); got != want {
					t.Errorf("%q with contact %s and mine_contact %s: got %s, want %s", c.field, ships, mines, got, want)
				}
			}
		}
	}
}

func TestShapes(t *testing.T) {
	const noShape = rules.Shape(-1)
	for field, made := range map[string]rules.Shape{
		"aaaa": rules.Straight, "a a a a": rules.Straight, "aaa a..": rules.Bent, ".a .a aa": rules.Bent, "aaa ..a": rules.Bent,
		"aa aa": rules.Square, "aa. .aa": rules.Zigzag, ".a aa a.": rules.Zigzag, "aaa .a.": rules.Tee, ".a aa .a": rules.Tee,
		"aa.aa": noShape, "aa.. ..aa": noShape, "a... .a.. ..a. ...a": noShape, "........aa aa........": noShape,
	} {
		for allowed := rules.Straight; allowed <= rules.Tee; allowed++ {
			r := rulesFor(rules.Ruleset{}, field)
			r.Ships[0].Shapes = []rules.Shape{allowed}
			if got, want := verdictOn(r, drawn(field)), map[bool]string{true: "LEGAL", false: "WRONG_SHAPE"}[allowed == made]; got != want {
				t.Errorf("%q where ships are %s: got %s, want %s", field, allowed, got, want)
			}
		}
	}
}

func TestAShipMayLieAnywhereOnTheFieldAndNowhereElse(t *testing.T) {
	for _, size := range [][2]int{{3, 1}, {1, 3}, {10, 10}, {26, 11}, {11, 26}} {
		r := &rules.Ruleset{Width: size[0], Height: size[1], Columns: rules.Latin, Ships: ships(3, 1)}
		for row := -3; row <= r.Height; row++ {
			for col := -3; col <= r.Width; col++ {
				for down := range 2 {
					ship := rules.Piece{}
					for i := range 3 {
						ship.Cells = append(ship.Cells, rules.Cell{Row: row + i*down, Col: col + i*(1-down)})
					}
					inside := row >= 0 && col >= 0 && ship.Cells[2].Row < r.Height && ship.Cells[2].Col < r.Width
					if got, want := verdictOn(r, rules.Fleet{ship}), map[bool]string{true: "LEGAL", false: "WRONG_FIELD"}[inside]; got != want {
						t.Fatalf("%v on %v: got %s, want %s", ship.Cells, size, got, want)
					}
				}
			}
		}
	}
}

func TestEveryPieceIsCounted(t *testing.T) {
	const field = "aa.b.*.^.@..."
	r, fleet := rulesFor(rules.Ruleset{}, field), drawn(field)
	for i, piece := range fleet {
		spare := rules.Piece{Kind: piece.Kind, Cells: []rules.Cell{{Col: 11}, {Col: 12}}[:len(piece.Cells)]}
		for _, wrong := range []rules.Fleet{slices.Delete(slices.Clone(fleet), i, i+1), append(slices.Clone(fleet), spare)} {
			if got := verdictOn(r, wrong); got != "WRONG_FLEET" {
				t.Errorf("%v: got %s", wrong, got)
			}
		}
	}
}

func TestAVerdictListsEveryFaultInTheRulesetsLetters(t *testing.T) {
	r := &rules.Ruleset{Width: 6, Height: 3, Columns: "РЕСПУБЛИКА", Ships: ships(2, 2, 1, 2)}
	fleet := append(drawn("a.a..b ....c. ......d"), rules.Piece{Cells: []rules.Cell{{}}})
	game := rules.NewGame(r)
	game.Place(rules.First, fleet)
	got := game.Resign(rules.Second)[0].(rules.Violation)
	want := []string{
		"the 1-cell torpedo boat at (row 2, col 6) is off the field: it runs from Р1 (row 0, col 0) to Б3 (row 2, col 5)",
		"too few 2-cell destroyers: the rules ask for 2 and the fleet has 1",
		"too many 1-cell torpedo boats: the rules ask for 2 and the fleet has 4, at Б1 У2 (row 2, col 6) Р1",
		"the 2-cell destroyer at Р1 С1 is broken: a ship's cells must join by their sides, with no gap",
		"the 2-cell destroyer at Р1 С1 and the 1-cell torpedo boat at Р1 both lie on Р1: no two pieces may share a cell",
		"the 1-cell torpedo boat at Б1 touches the 1-cell torpedo boat at У2 where Б1 meets У2: they may not touch, even at a corner",
	}
	if got.Kind != rules.WrongField || got.Message != strings.Join(want, "; ") || labels(r, got.Cells) != " Р1 С1 Б1 У2 (row 2, col 6)" {
		t.Errorf("got %s at%s:\n%s", got.Kind, labels(r, got.Cells), strings.ReplaceAll(got.Message, "; ", "\n"))
	}
}

// hostileAnswers returns ways for the first seat to waste the referee's time with n cells or pieces.
func hostileAnswers(n int) map[string]func() []rules.Event {
	cells := func(at func(i int) rules.Cell) (cells []rules.Cell) {
		for i := range n {
			cells = append(cells, at(i))
		}
		return cells
	}
	onField := cells(func(i int) rules.Cell { return rules.Cell{Row: i / 10 % 10, Col: i % 10} })
	snake := cells(func(i int) rules.Cell { return rules.Cell{Row: i / 2, Col: (i + 1) / 2} })
	far := cells(func(i int) rules.Cell { return rules.Cell{Row: math.MaxInt32 - i, Col: math.MinInt32 + i} })
	fleets := map[string]rules.Fleet{"one snake": {{Cells: snake}}, "no cells": make(rules.Fleet, n)}
	for i := range n {
		fleets["a heap"] = append(fleets["a heap"], rules.Piece{Cells: onField[i : i+1]})
		fleets["far away"] = append(fleets["far away"], rules.Piece{Cells: far[i : i+1]})
		fleets["unknown kinds"] = append(fleets["unknown kinds"], rules.Piece{Kind: rules.PieceKind(i), Cells: onField[i : i+1]})
		if i%4 == 3 {
			fleets["zigzags"] = append(fleets["zigzags"], rules.Piece{Cells: snake[i-3 : i+1]})
		}
	}
	answers := map[string]func() []rules.Event{}
	for name, fleet := range fleets {
		answers["place "+name] = func() []rules.Event {
			game := rules.NewGame(rules.Classic())
			game.Place(rules.First, fleet)
			return game.Resign(rules.Second)
		}
	}
	for name, volley := range map[string][]rules.Cell{"again and again": onField, "far away": far} {
		answers["fire "+name] = func() []rules.Event {
			const field = "a......... .........."
			game := rules.NewGame(rulesFor(rules.Ruleset{}, field))
			game.Place(rules.First, drawn(field))
			game.Place(rules.Second, drawn(field))
			return game.Fire(rules.First, volley)
		}
	}
	return answers
}

func TestAVerdictStaysSmall(t *testing.T) {
	for name, answer := range hostileAnswers(5000) {
		if v := answer()[0].(rules.Violation); len(v.Message) > 40_000 || len(v.Cells) > rules.MaxSide*rules.MaxSide {
			t.Errorf("%s: %d bytes and %d cells", name, len(v.Message), len(v.Cells))
		}
	}
}

func BenchmarkHostileAnswers(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for name, answer := range hostileAnswers(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					answer()
				}
			})
		}
	}
}
