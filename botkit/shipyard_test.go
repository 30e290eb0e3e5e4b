package botkit_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seabattle-arena/seabattle/botkit"
	"github.com/seabattle-arena/seabattle/botkit/internal/playtest"
	"github.com/seabattle-arena/seabattle/referee/rules"
)

func TestEveryStyleIsLegal(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, r := range playtest.Rulesets(60, 1) {
		yard := botkit.NewShipyard(r)
		uniform, _ := yard.Uniform(rng)
		for i, fleet := range []botkit.Fleet{uniform, yard.EdgeHugging(rng), yard.Perelman(rng)} {
			if faults := r.Judge(fleet); len(faults) > 0 {
				t.Errorf("%+v, style %d: %v", r, i, faults)
			}
		}
	}
}

func TestUniformSaysWhenItIsNotExact(t *testing.T) {
	full := rules.Classic()
	full.Width, full.Height, full.Ships = 9, 9, []rules.ShipClass{{Size: 1, Count: 25, Shapes: full.Ships[0].Shapes}}
	for r, want := range map[*rules.Ruleset]bool{rules.Classic(): true, full: false} {
		if fleet, exact := botkit.NewShipyard(r).Uniform(rand.New(rand.NewPCG(1, 1))); exact != want || len(r.Judge(fleet)) > 0 {
			t.Errorf("%d×%d: exact is %v, faults %v", r.Width, r.Height, exact, r.Judge(fleet))
		}
	}
}

func TestEdgeHuggingKeepsToTheEdge(t *testing.T) {
	yard, rng := botkit.NewShipyard(rules.Classic()), rand.New(rand.NewPCG(1, 1))
	inland := 0
	for range 100 {
		for _, ship := range yard.EdgeHugging(rng) {
			if !slices.ContainsFunc(ship.Cells, func(c botkit.Cell) bool { return c.Row%9 == 0 || c.Col%9 == 0 }) {
				inland++
			}
		}
	}
	if inland > 100 {
		t.Errorf("%d ships of 1,000 touch no edge", inland)
	}
}

// Large ships along two rows, as the strategy is usually drawn, leave 60 cells.
// The generator must come within one of that.
func TestPerelmanLeavesMostOfTheFieldOpen(t *testing.T) {
	r := rules.Classic()
	yard, rng := botkit.NewShipyard(r), rand.New(rand.NewPCG(1, 1))
	const fleets = 50
	open := 0
	for range fleets {
		taken := map[botkit.Cell]bool{}
		for _, ship := range yard.Perelman(rng) {
			for _, cell := range ship.Cells {
				for _, step := range append(r.Contact.Forbidden(), botkit.Cell{}) {
					if near := (botkit.Cell{Row: cell.Row + step.Row, Col: cell.Col + step.Col}); len(ship.Cells) > 1 && r.Contains(near) {
						taken[near] = true
					}
				}
			}
		}
		open += 100 - len(taken)
	}
	mean := float64(open) / fleets
	t.Logf("%.1f cells are open on average", mean)
	if mean < 59 {
		t.Fail()
	}
}

func BenchmarkUniform(b *testing.B) {
	for _, r := range rules.Presets() {
		b.Run(r.Name, func(b *testing.B) {
			yard, rng, exacts := botkit.NewShipyard(r), rand.New(rand.NewPCG(1, 1)), 0.0
			for b.Loop() {
				if _, exact := yard.Uniform(rng); exact {
					exacts++
				}
			}
			b.ReportMetric(100*exacts/float64(b.N), "%exact")
		})
	}
}
