package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

// drawn reads rows parted by spaces. All cells of one letter are one ship,
// joined or not; * is a mine, ^ a minesweeper and @ a submarine.
func drawn(field string) rules.Fleet {
	var fleet rules.Fleet
	lettered := map[rune]int{}
	for row, marks := range strings.Fields(field) {
		for col, mark := range marks {
			cell := rules.Cell{Row: row, Col: col}
			kind := map[rune]rules.PieceKind{'*': rules.Mine, '^': rules.Minesweeper, '@': rules.Submarine}[mark]
			if i, seen := lettered[mark]; seen && kind == rules.Ship {
				fleet[i].Cells = append(fleet[i].Cells, cell)
			} else if mark != '.' {
				lettered[mark] = len(fleet)
				fleet = append(fleet, rules.Piece{Kind: kind, Cells: []rules.Cell{cell}})
			}
		}
	}
	return fleet
}

// rulesFor completes some options with the field and the straight fleet of a drawing.
func rulesFor(r rules.Ruleset, field string) *rules.Ruleset {
	rows := strings.Fields(field)
	r.Width, r.Height, r.Columns = len(rows[0]), len(rows), rules.Latin
	r.Mines, r.Minesweepers, r.Submarines = strings.Count(field, "*"), strings.Count(field, "^"), strings.Count(field, "@")
	counts := map[int]int{}
	for _, piece := range drawn(field) {
		if piece.Kind == rules.Ship {
			counts[len(piece.Cells)]++
		}
	}
	for size := rules.MaxSide; size > 0; size-- {
		if counts[size] > 0 {
			r.Ships = append(r.Ships, ships(size, counts[size])...)
		}
	}
	return &r
}

// A script is a game. Each line of play is a seat, its answer, a colon, what
// follows, and after "->" what the game then waits for or how it ended.
type script struct {
	name          string
	options       rules.Ruleset
	first, second string
	play          string
}

func (s script) run(t *testing.T) {
	r := rulesFor(s.options, s.first)
	game := rules.NewGame(r)
	if events := append(game.Place(rules.First, drawn(s.first)), game.Place(rules.Second, drawn(s.second))...); !game.Begun() {
		t.Fatalf("the game does not begin: %v", events)
	}
	for line := range strings.Lines(strings.TrimSpace(s.play)) {
		move, want, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if got := tell(r, answer(game, strings.Fields(move))) + " -> " + status(game); got != want {
			t.Fatalf("%s\n got %s\nwant %s", move, got, want)
		}
	}
}

func answer(game *rules.Game, words []string) []rules.Event {
	seat := rules.Seat(words[0][0] - '1')
	var cells []rules.Cell
	var misread []rules.Fault
	for _, label := range words[2:] {
		cell, err := game.Rules().ParseLabel(label)
		if cells = append(cells, cell); err != nil {
			misread = append(misread, rules.Fault{Kind: rules.WrongCoordinates, Message: err.Error()})
		}
	}
	switch words[1] {
	case "discloses":
		return game.Disclose(seat, cells[0], misread...)
	case "places":
		return game.Place(seat, game.Fleet(seat))
	case "resigns":
		return game.Resign(seat)
	case "dawdles":
		return game.Penalise(seat, rules.Fault{Kind: rules.SkippedTurn})
	case "leaves":
		return game.Penalise(seat, rules.Fault{Kind: rules.Abandoned})
	}
	return game.Fire(seat, cells, misread...)
}

func tell(r *rules.Ruleset, events []rules.Event) string {
	words := []string{}
	for _, event := range events {
		switch e := event.(type) {
		case rules.Shot:
			text := e.Outcome.String()
			if e.Dying {
				text = fmt.Sprintf("%d's dying shot %s", e.By+1, text)
			}
			if e.SunkSize > 0 {
				text += fmt.Sprint(" ", e.SunkSize, labels(r, e.SunkCells))
			}
			words = append(words, text)
		case rules.Disclosure:
			words = append(words, fmt.Sprint(e.Kind, " at ", r.Label(e.Cell)))
		case rules.Violation:
			words = append(words, e.Kind.String()+map[bool]string{true: " forgiven"}[e.Forgiven])
		case rules.Resignation:
			words = append(words, "resigned")
		}
	}
	if len(words) == 0 {
		return "nothing"
	}
	return strings.Join(words, ", ")
}

func status(game *rules.Game) string {
	if result := game.Result(); result.Winner != rules.Nobody {
		return fmt.Sprintf("%d wins by %s", result.Winner+1, result.Ending)
	} else if game.Over() {
		return fmt.Sprint("no winner: ", result.Ending)
	}
	var calls []string
	for seat := rules.First; seat <= rules.Second; seat++ {
		switch call := game.Call(seat); {
		case call.Kind == rules.CallToDisclose:
			calls = append(calls, fmt.Sprintf("%d to disclose a %s of%s", seat+1, call.Disclose, labels(game.Rules(), call.Choices)))
		case call.Shots > 1:
			calls = append(calls, fmt.Sprintf("%d to fire %d", seat+1, call.Shots))
		case call.Kind != rules.NoCall:
			calls = append(calls, fmt.Sprintf("%d to %s", seat+1, call.Kind))
		}
	}
	return strings.Join(calls, " and ")
}

func labels(r *rules.Ruleset, cells []rules.Cell) (text string) {
	for _, cell := range cells {
		text += " " + r.Label(cell)
	}
	return text
}
