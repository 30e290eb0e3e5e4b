package rules_test

import (
	"testing"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

const harbour = `
	aaa..
	.....
	b...c`

func runAll(t *testing.T, scripts []script) {
	for _, s := range scripts {
		t.Run(s.name, s.run)
	}
}

func TestTurns(t *testing.T) {
	runAll(t, []script{
		{"until a miss", rules.Ruleset{}, harbour, harbour, `
			1 fires B1: hit -> 1 to fire
			1 fires A3: sunk 1 A3 -> 1 to fire
			1 fires A2: miss -> 2 to fire
			2 fires C3: miss -> 1 to fire
			1 fires C1: hit -> 1 to fire
			1 fires A1: sunk 3 A1 B1 C1 -> 1 to fire
			1 fires E3: sunk 1 E3 -> 1 wins by fleet sunk
			2 fires A1: nothing -> 1 wins by fleet sunk
			1 leaves: nothing -> 1 wins by fleet sunk`},
		{"until a miss or a sinking", rules.Ruleset{Turn: rules.UntilMissOrSunk}, harbour, harbour, `
			1 fires B1: hit -> 1 to fire
			1 fires A3: sunk 1 A3 -> 2 to fire`},
		{"in turn, with no cells told where ships may touch", rules.Ruleset{Turn: rules.Alternate, Contact: rules.ContactAny}, harbour, harbour, `
			1 fires B1: hit -> 2 to fire
			2 fires A3: sunk 1 -> 1 to fire`},
		{"a volley shrinks with the fleet and stops at the win", rules.Ruleset{Turn: rules.Salvo}, harbour, harbour, `
			1 fires A3 E3 A1: sunk 1 A3, sunk 1 E3, hit -> 2 to fire
			2 fires A1: hit -> 1 to fire 3
			1 fires B1 C1 D1: hit, sunk 3 A1 B1 C1 -> 1 wins by fleet sunk`},
		{"a volley is no larger than what is left", rules.Ruleset{Turn: rules.Salvo, SalvoShots: 3}, "a...", "...a", `
			1 fires A1 B1 C1: miss, miss, miss -> 2 to fire 3
			2 fires B1 C1 D1: miss, miss, miss -> 1 to fire`},
		{"rows are not columns", rules.Ruleset{}, "a. .. .. ..", ".. a. .. ..", `
			1 fires B1: miss -> 2 to fire
			2 fires B4: miss -> 1 to fire
			1 fires D2: WRONG_COORDINATES -> 2 wins by forfeit`},
	})
}

func TestMinesAndSubmarines(t *testing.T) {
	const mined = "aa.* .... ^..@"
	runAll(t, []script{
		{"a mine costs a cell, which is not harmed and may be told again", rules.Ruleset{}, "aa.*.*", "aa.*.*", `
			1 fires D1: mine -> 1 to disclose a ship of A1 B1
			1 discloses A1: ship at A1 -> 2 to fire
			2 fires B1: hit -> 2 to fire
			2 fires C1: miss -> 1 to fire
			1 fires F1: mine -> 1 to disclose a ship of A1
			1 discloses A1: ship at A1 -> 2 to fire
			2 fires A1: sunk 2 A1 B1 -> 2 wins by fleet sunk`},
		{"a disclosed mine stays live, and a spent one is not asked for", rules.Ruleset{}, mined, mined, `
			1 fires A3: minesweeper -> 1 to disclose a mine of D1
			1 discloses D1: mine at D1 -> 2 to fire
			2 fires D1: mine -> 2 to disclose a ship of A1 B1 D3
			2 discloses D3: ship at D3 -> 1 to fire
			1 fires D1: mine -> 1 to disclose a ship of A1 B1 D3
			1 discloses B1: ship at B1 -> 2 to fire
			2 fires A3: minesweeper -> 1 to fire`},
		{"disclosures wait for the volley's end", rules.Ruleset{Turn: rules.Salvo}, mined, mined, `
			1 fires A3 D1: minesweeper, mine -> 1 to disclose a mine of D1
			1 discloses D1: mine at D1 -> 1 to disclose a ship of A1 B1 D3
			1 discloses A3: FALSE_DISCLOSURE -> 2 wins by forfeit`},
		{"submarine sinks submarine", rules.Ruleset{}, mined, mined, `
			1 fires D3: submarine, 2's dying shot submarine, 1's dying shot spent -> 1 to fire
			1 fires B2: miss -> 2 to fire
			2 fires D3: spent -> 1 to fire
			1 fires B3: miss -> 2 to fire
			2 fires D3: REPEATED_SHOT -> 1 wins by forfeit`},
		{"a dying shot on a mine makes its owner disclose", rules.Ruleset{}, "a.*.@", "a.@.*", `
			1 fires C1: submarine, 2's dying shot mine -> 2 to disclose a ship of A1
			2 discloses A1: ship at A1 -> 1 to fire`},
		{"a submarine keeps its side alive, and can draw", rules.Ruleset{}, "a.@", "@.a", `
			1 fires C1: sunk 1 C1 -> 1 to fire
			1 fires B1: miss -> 2 to fire
			2 fires C1: submarine, 1's dying shot spent -> 2 to fire
			2 fires B1: miss -> 1 to fire
			1 fires A1: submarine, 2's dying shot sunk 1 A1 -> no winner: draw`},
	})
}

func TestViolations(t *testing.T) {
	lenient := rules.Ruleset{Strikes: 3}
	runAll(t, []script{
		{"no cell counts twice, whatever it held", lenient, harbour, harbour, `
			1 fires A1: hit -> 1 to fire
			1 fires A1: REPEATED_SHOT forgiven -> 2 to fire
			2 fires A3: sunk 1 A3 -> 2 to fire
			2 fires A3: REPEATED_SHOT forgiven -> 1 to fire
			1 fires A1: REPEATED_SHOT forgiven -> 2 to fire
			2 fires B2: miss -> 1 to fire
			1 fires B1: hit -> 1 to fire
			1 dawdles: SKIPPED_TURN forgiven -> 2 to fire
			2 fires B2: REPEATED_SHOT forgiven -> 1 to fire
			1 fires Z9: WRONG_COORDINATES -> 2 wins by forfeit`},
		{"a faulty volley fires nothing and gets its first verdict", rules.Ruleset{Turn: rules.Salvo, Strikes: 2}, harbour, harbour, `
			1 fires A3 A3 B2: REPEATED_SHOT forgiven -> 2 to fire 3
			2 fires A3 A3: SKIPPED_TURN forgiven -> 1 to fire 3
			1 fires A3 A3 Q1 B2: WRONG_COORDINATES forgiven -> 2 to fire 3
			2 fires A3 B2 C2: sunk 1 A3, miss, miss -> 1 to fire 2
			1 fires A3 B2: sunk 1 A3, miss -> 2 to fire 2
			2 fires A3 D2 E2: OUT_OF_TURN -> 1 wins by forfeit`},
		{"strikes do not cover a disclosure", lenient, "a.*", "a.*", `
			1 fires C1: mine -> 1 to disclose a ship of A1
			1 dawdles: SKIPPED_TURN -> 2 wins by forfeit`},
		{"firing in the other's turn", lenient, harbour, harbour, `2 fires A1: OUT_OF_TURN -> 1 wins by forfeit`},
		{"disclosing unasked", lenient, harbour, harbour, `1 discloses A1: OUT_OF_TURN -> 2 wins by forfeit`},
		{"placing again", lenient, harbour, harbour, `1 places: FIELD_CHANGED -> 2 wins by forfeit`},
		{"leaving", lenient, harbour, harbour, `1 leaves: ABANDONED -> 2 wins by forfeit`},
		{"resigning", lenient, harbour, harbour, `1 resigns: resigned -> 2 wins by resignation`},
	})
}

func TestPlacementsAreJudgedTogether(t *testing.T) {
	r := rulesFor(rules.Ruleset{Strikes: 1}, harbour)
	answers := map[string]func(*rules.Game, rules.Seat) []rules.Event{
		"":            func(g *rules.Game, seat rules.Seat) []rules.Event { return g.Place(seat, drawn(harbour)) },
		"WRONG_FLEET": func(g *rules.Game, seat rules.Seat) []rules.Event { return g.Place(seat, nil) },
		"OUT_OF_TURN": func(g *rules.Game, seat rules.Seat) []rules.Event { return g.Fire(seat, []rules.Cell{{}}) },
		"resigned":    (*rules.Game).Resign,
		"SKIPPED_TURN": func(g *rules.Game, seat rules.Seat) []rules.Event {
			return g.Penalise(seat, rules.Fault{Kind: rules.SkippedTurn})
		},
	}
	how := func(failure string) string {
		return map[bool]string{true: "resignation", false: "forfeit"}[failure == "resigned"]
	}
	for first := range answers {
		for second := range answers {
			want := first + ", " + second + " -> no winner: forfeit"
			switch {
			case first == "" && second == "":
				want = "nothing -> 1 to fire"
			case first == "":
				want = second + " -> 1 wins by " + how(second)
			case second == "":
				want = first + " -> 2 wins by " + how(first)
			}
			for early := rules.First; early <= rules.Second; early++ {
				game, chosen := rules.NewGame(r), [2]string{first, second}
				if events := answers[chosen[early]](game, early); len(events) > 0 || game.Over() {
					t.Errorf("%q is judged before the other side answers: %v", chosen[early], events)
				}
				if got := tell(r, answers[chosen[early.Other()]](game, early.Other())) + " -> " + status(game); got != want {
					t.Errorf("got %s, want %s", got, want)
				}
			}
		}
	}
}

func TestAFleetCannotBeMovedThroughItsSlices(t *testing.T) {
	r, fleet := rulesFor(rules.Ruleset{}, "a.."), drawn("a..")
	game := rules.NewGame(r)
	game.Place(rules.First, fleet)
	game.Place(rules.Second, fleet)
	fleet[0].Cells[0].Col = 2
	if got := tell(r, game.Fire(rules.First, []rules.Cell{{}})); got != "sunk 1 A1" {
		t.Errorf("got %s", got)
	}
}
