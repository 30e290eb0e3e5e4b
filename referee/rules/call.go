package rules

// A CallKind says what a side is asked to do.
type CallKind int

// The kinds of call.
const (
	NoCall CallKind = iota
	CallToPlace
	CallToFire
	CallToDisclose
)

func (k CallKind) String() string { return nameOf(k, "wait", "place", "fire", "disclose") }

// A Call is what a game is waiting for from one side.
type Call struct {
	Kind CallKind
	// Shots is how many cells a call to fire asks for.
	Shots int
	// Disclose is Ship or Mine, and Choices the legal answers in reading order,
	// in a call to disclose.
	Disclose PieceKind
	Choices  []Cell
}

// Call returns what the game is waiting for from seat. Both sides are called to
// place; after that, one at a time.
func (g *Game) Call(seat Seat) Call {
	call := Call{Kind: g.callKind(seat)}
	switch call.Kind {
	case CallToFire:
		call.Shots = g.volleySize(seat)
	case CallToDisclose:
		call.Disclose = g.debts[0].kind
		call.Choices = g.sides[seat].disclosable(call.Disclose)
	}
	return call
}

func (g *Game) callKind(seat Seat) CallKind {
	side := &g.sides[seat]
	switch {
	case g.Over():
	case !g.begun:
		if side.fleet == nil && side.failure == nil {
			return CallToPlace
		}
	case len(g.debts) > 0:
		if g.debts[0].by == seat {
			return CallToDisclose
		}
	case g.turn == seat:
		return CallToFire
	}
	return NoCall
}

func (g *Game) volleySize(seat Seat) int {
	if g.rules.Turn != Salvo {
		return 1
	}
	size := g.rules.SalvoShots
	if size == 0 {
		size = g.sides[seat].afloat
	}
	return min(size, g.sides[seat.Other()].unreached)
}
