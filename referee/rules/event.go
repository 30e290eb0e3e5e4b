package rules

// A Seat is one of the two sides. It indexes arrays of two.
type Seat int

// The seats. First fires first. Nobody is the winner of a game without one.
const (
	Nobody Seat = iota - 1
	First
	Second
)

// Other returns the opposite seat.
func (s Seat) Other() Seat { return 1 - s }

// An Event is something that happened in a game: a [Shot], a [Disclosure], a
// [Violation] or a [Resignation].
type Event interface{ event() }

// An Outcome is what a shot found.
type Outcome int

// The outcomes. Spent is a cell reached for the second time, where one of the
// two shots is a dying shot.
const (
	Miss Outcome = iota
	Hit
	Sunk
	MineHit
	MinesweeperHit
	SubmarineSunk
	Spent
)

func (o Outcome) String() string {
	return nameOf(o, "miss", "hit", "sunk", "mine", "minesweeper", "submarine", "spent")
}

// A Shot is all that both sides may know about one shot.
type Shot struct {
	By      Seat
	Cell    Cell
	Outcome Outcome
	// SunkSize is set when a ship sinks, and so is SunkCells unless ships may
	// touch in any way.
	SunkSize  int
	SunkCells []Cell
	// Dying is set when a sinking submarine fired the shot for its owner.
	Dying bool
}

// A Disclosure gives away a cell of By's own field. Its Kind is Mine, or Ship
// for an unhit cell of a ship or submarine.
type Disclosure struct {
	By   Seat
	Kind PieceKind
	Cell Cell
}

// A Resignation gives up the game.
type Resignation struct{ By Seat }

func (Shot) event()        {}
func (Disclosure) event()  {}
func (Violation) event()   {}
func (Resignation) event() {}

// An Ending says why a game ended.
type Ending int

// The endings. Only a referee, never a [Game], declares a game Void.
const (
	InPlay Ending = iota
	FleetSunk
	Forfeit
	Resigned
	Draw
	Void
)

func (e Ending) String() string {
	return nameOf(e, "in play", "fleet sunk", "forfeit", "resignation", "draw", "void")
}

// A Result is how a game came out.
type Result struct {
	Winner Seat
	Ending Ending
}
