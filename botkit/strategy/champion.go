package strategy

import (
	"github.com/seabattle-arena/seabattle/botkit"
	"github.com/seabattle-arena/seabattle/botkit/internal/layout"
	"github.com/seabattle-arena/seabattle/botkit/internal/odds"
)

// champion fires by the odds of the whole fleet, and learns across a match where
// its opponent places and where it searches.
type champion struct {
	catalog *layout.Catalog
	chart   *odds.Chart
	sight   *sight

	// game is the one that the chart follows. tastes, one for each squadron, and
	// danger hold what its match has taught.
	game   *botkit.Game
	tastes []*tastes
	danger *danger
}

// join prepares for a game, the first time that it is seen.
func (c *champion) join(g *botkit.Game) {
	if c.game == g {
		return
	}
	catalog := catalogFor(g.Rules, c.catalog)
	sameMatch := catalog == c.catalog && g.MatchID == c.game.MatchID
	if catalog != c.catalog {
		c.catalog, c.chart, c.sight = catalog, odds.NewChart(catalog), newSight(catalog)
	}
	c.game = g
	if sameMatch {
		c.chart.Reset()
		return
	}
	c.chart.ForgetTastes()
	c.chart.Reset()
	c.tastes, c.danger = nil, newDanger(catalog)
	for _, squadron := range c.chart.Squadrons {
		c.tastes = append(c.tastes, newTastes(catalog, squadron))
	}
}

func (c *champion) Place(g *botkit.Game) botkit.Fleet {
	c.join(g)
	return hide(c.catalog, c.danger, g.Rand)
}

func (c *champion) Fire(g *botkit.Game) botkit.Cell {
	c.join(g)
	chosen := chosenCells(g)
	if len(chosen) == 0 {
		c.chart.Update(g.Enemy)
	}
	if len(chosen) < aimsInAVolley {
		c.sight.aim(c.chart, g.Enemy, chosen)
	}
	return bestCell(g, c.catalog, c.sight.scores)
}

func (c *champion) GameOver(g *botkit.Game, _ botkit.Result, enemy botkit.Fleet) {
	c.join(g)
	c.danger.learn(g.Own.Shots(), g.Fleet)
	berths := map[*layout.Class][]int{}
	for _, piece := range enemy {
		class, berth := c.catalog.Find(piece)
		berths[class] = append(berths[class], berth)
	}
	for _, t := range c.tastes {
		t.learn(berths[t.squadron.Class])
	}
}
