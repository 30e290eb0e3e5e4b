package odds

import (
	"math"

	"github.com/seabattle-arena/seabattle/botkit/internal/layout"
)

// searchBudget bounds both the places tried and those stored in listing accounts.
const searchBudget = 20_000

// accounts lists the ways to account for the hits: sets of found places that
// cover them all and obey the rules together.
type accounts struct {
	all []account
	// over lists the found places that cover each hit.
	over [][]*Place

	board        *layout.Board
	path, places []*Place
	budget       int
}

type account struct {
	places []*Place
	// logWays counts the ways to give the places to ships of their classes.
	logWays, weight float64
}

func newAccounts(catalog *layout.Catalog) accounts {
	return accounts{board: catalog.NewBoard(), over: make([][]*Place, catalog.Area())}
}

// list finds every account, or none if there are too many to list.
func (a *accounts) list(hits []int16, squadrons []*Squadron) {
	for cell := range a.over {
		a.over[cell] = a.over[cell][:0]
	}
	for _, s := range squadrons {
		for _, p := range s.Found {
			for _, cell := range p.Cells() {
				a.over[cell] = append(a.over[cell], p)
			}
		}
	}
	a.all, a.places, a.budget = a.all[:0], a.places[:0], searchBudget
	if a.extend(hits, 0); a.budget < 0 {
		a.all = a.all[:0]
	}
}

// extend tries every place over the first hit that the path leaves bare.
func (a *accounts) extend(hits []int16, logWays float64) {
	for len(hits) > 0 && a.board.Covers(hits[0]) {
		hits = hits[1:]
	}
	if len(hits) == 0 {
		a.budget -= len(a.path)
		a.places = append(a.places, a.path...)
		a.all = append(a.all, account{places: a.places[len(a.places)-len(a.path):], logWays: logWays})
		return
	}
	for _, p := range a.over[hits[0]] {
		if a.budget--; a.budget < 0 {
			return
		}
		ships := p.squadron.unplaced
		if ships == 0 || !a.board.Fits(p.Berth) {
			continue
		}
		a.board.Put(p.Berth)
		a.path, p.squadron.unplaced = append(a.path, p), ships-1
		a.extend(hits, logWays+math.Log(float64(ships)))
		a.path, p.squadron.unplaced = a.path[:len(a.path)-1], ships
		a.board.TakeLast()
	}
}

// weigh adds to each found place's chance, given the logarithm of its weight.
func (a *accounts) weigh(hits []int16) {
	if len(a.all) == 0 {
		a.weighApart(hits)
		return
	}
	heaviest, total := math.Inf(-1), 0.0
	for i := range a.all {
		acc := &a.all[i]
		acc.weight = acc.logWays
		for _, p := range acc.places {
			acc.weight += p.weight
		}
		heaviest = max(heaviest, acc.weight)
	}
	for i := range a.all {
		a.all[i].weight = math.Exp(a.all[i].weight - heaviest)
		total += a.all[i].weight
	}
	for _, acc := range a.all {
		for _, p := range acc.places {
			p.Chance += acc.weight / total
		}
	}
}

// weighApart stands in where the accounts are too many. It shares out each hit
// as if it were alone, favouring places that account for other hits too.
func (a *accounts) weighApart(hits []int16) {
	const logGainPerHit = 2
	weight := func(p *Place) float64 {
		return float64(p.squadron.unplaced) * p.Taste * math.Exp(logGainPerHit*float64(p.hits))
	}
	for _, hit := range hits {
		total := 0.0
		for _, p := range a.over[hit] {
			total += weight(p)
		}
		for _, p := range a.over[hit] {
			p.Chance += weight(p) / total / float64(p.hits)
		}
	}
}
