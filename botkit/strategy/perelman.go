package strategy

import "github.com/seabattle-arena/seabattle/botkit"

// perelman places by Perelman's strategy and fires as density does, so the gap
// between the two is what the placing is worth.
type perelman struct{ density }

func (p *perelman) Place(g *botkit.Game) botkit.Fleet { return p.catalogFor(g.Rules).Perelman(g.Rand) }
