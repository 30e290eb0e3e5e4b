package strategy

import (
	"slices"

	"github.com/seabattle-arena/seabattle/botkit"
)

// hunter plays as a person does: it finishes a wounded ship, and otherwise
// searches along diagonals that no ship of several cells can lie between.
type hunter struct{}

func (hunter) Place(g *botkit.Game) botkit.Fleet { return g.RandomFleet() }

func (hunter) Fire(g *botkit.Game) botkit.Cell {
	if cells := g.Enemy.Disclosed(botkit.Ship); len(cells) > 0 {
		return cells[0]
	}
	if cells := besideWounds(g.Enemy); len(cells) > 0 {
		return g.Pick(cells)
	}
	cells := g.Enemy.Candidates()
	if afloat := g.Enemy.Afloat(); len(afloat) > 0 && afloat[0] > 1 {
		dark := slices.DeleteFunc(slices.Clone(cells), func(c botkit.Cell) bool { return (c.Row+c.Col)%2 != 0 })
		if len(dark) > 0 {
			cells = dark
		}
	}
	return g.Pick(cells)
}

// besideWounds returns the cells that continue a line of hits or, if there are
// none, all that lie beside a hit.
func besideWounds(enemy *botkit.Field) []botkit.Cell {
	var inLine, beside []botkit.Cell
	for _, wound := range enemy.Wounded() {
		for _, cell := range enemy.Beside(wound) {
			beside = append(beside, cell)
			behind := botkit.Cell{Row: 2*wound.Row - cell.Row, Col: 2*wound.Col - cell.Col}
			if enemy.At(behind) == botkit.Wounded {
				inLine = append(inLine, cell)
			}
		}
	}
	if len(inLine) > 0 {
		return inLine
	}
	return beside
}
