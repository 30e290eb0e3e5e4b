package strategy

import "github.com/seabattle-arena/seabattle/botkit"

// random fires at any cell that it has not tried.
type random struct{}

func (random) Place(g *botkit.Game) botkit.Fleet { return g.RandomFleet() }

func (random) Fire(g *botkit.Game) botkit.Cell { return g.RandomShot() }
