// A Seabattle bot that finishes wounded ships and otherwise fires at random.
package main

import "github.com/seabattle-arena/seabattle/botkit"

type bot struct{}

// Place returns the fleet for one game.
func (bot) Place(g *botkit.Game) botkit.Fleet {
	return g.RandomFleet()
}

// Fire names the next cell to shoot at.
func (bot) Fire(g *botkit.Game) botkit.Cell {
	for _, wound := range g.Enemy.Wounded() {
		if cells := g.Enemy.Beside(wound); len(cells) > 0 {
			return g.Pick(cells)
		}
	}
	return g.Pick(g.Enemy.Candidates())
}

func main() {
	botkit.Run(func() botkit.Bot { return bot{} })
}
