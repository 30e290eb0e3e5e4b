package rules

import "slices"

// A side is one seat's field and standing in a game.
type side struct {
	rules   *Ruleset
	fleet   Fleet // nil until a legal one is placed
	squares []square
	unhit   []int // cells left of each piece
	// afloat counts the ships and submarines left, and unreached the cells that
	// no shot has fallen on.
	afloat, unreached int
	strikesUsed       int
	// failure is the violation or resignation held back until both sides have
	// answered the call to place.
	failure Event
}

type square struct {
	piece int16 // 1 + the index of the piece here; 0 is water
	// reached is set by any shot, named only by one that the opponent chose.
	reached, named bool
}

func (s *side) place(fleet Fleet) {
	s.fleet = fleet.Sorted()
	s.squares = make([]square, s.rules.Width*s.rules.Height)
	s.unhit = make([]int, len(fleet))
	s.unreached = len(s.squares)
	for i, piece := range s.fleet {
		s.unhit[i] = len(piece.Cells)
		if piece.Kind.fights() {
			s.afloat++
		}
		for _, cell := range piece.Cells {
			s.at(cell).piece = int16(i + 1)
		}
	}
}

func (s *side) at(cell Cell) *square { return &s.squares[s.rules.index(cell)] }

// receive lands a shot on this field and fills in what it found.
func (s *side) receive(shot Shot) Shot {
	target := s.at(shot.Cell)
	target.named = target.named || !shot.Dying
	if target.reached {
		shot.Outcome = Spent
		return shot
	}
	target.reached = true
	s.unreached--
	if target.piece == 0 {
		shot.Outcome = Miss
		return shot
	}
	i := target.piece - 1
	s.unhit[i]--
	switch piece := s.fleet[i]; {
	case piece.Kind == Mine:
		shot.Outcome = MineHit
	case piece.Kind == Minesweeper:
		shot.Outcome = MinesweeperHit
	case piece.Kind == Submarine:
		shot.Outcome = SubmarineSunk
		s.afloat--
	case s.unhit[i] > 0:
		shot.Outcome = Hit
	default:
		shot.Outcome, shot.SunkSize = Sunk, len(piece.Cells)
		s.afloat--
		if s.rules.Contact != ContactAny {
			shot.SunkCells = slices.Clone(piece.Cells)
		}
	}
	return shot
}

// disclosable returns the cells that could pay a debt of this kind now.
func (s *side) disclosable(kind PieceKind) []Cell {
	var cells []Cell
	for _, piece := range s.fleet {
		if piece.Kind != kind && (kind != Ship || !piece.Kind.fights()) {
			continue
		}
		for _, cell := range piece.Cells {
			if !s.at(cell).reached {
				cells = append(cells, cell)
			}
		}
	}
	slices.SortFunc(cells, Cell.Compare)
	return cells
}
