package rules

import "slices"

// A Shape is the outline of a ship, in any rotation or reflection.
type Shape int

// The shapes. Straight fits any size, Bent sizes 3 and 4, and the rest size 4.
const (
	Straight Shape = iota
	Bent
	Square
	Zigzag
	Tee
)

func (s Shape) String() string { return nameOf(s, "straight", "bent", "square", "zigzag", "tee") }

// outline returns the shape in one orientation, or nil if it cannot have the size.
func (s Shape) outline(size int) []Cell {
	switch {
	case s == Straight:
		return line(size)
	case s == Bent && (size == 3 || size == 4):
		return append(line(size-1), Cell{1, 0})
	case s == Square && size == 4:
		return append(line(2), Cell{1, 0}, Cell{1, 1})
	case s == Zigzag && size == 4:
		return append(line(2), Cell{1, 1}, Cell{1, 2})
	case s == Tee && size == 4:
		return append(line(3), Cell{1, 1})
	}
	return nil
}

func line(size int) []Cell {
	cells := make([]Cell, size)
	for col := range cells {
		cells[col].Col = col
	}
	return cells
}

// A ShipClass is the ships of one size that each side places.
type ShipClass struct {
	Size, Count int
	Shapes      []Shape
}

// Forms returns every distinct way that a ship of the class can be turned. Each
// form is in reading order and touches row 0 and column 0.
func (c ShipClass) Forms() [][]Cell {
	var forms [][]Cell
	for _, shape := range c.Shapes {
		cells := shape.outline(c.Size)
		if len(cells) == 0 {
			continue
		}
		// Transposing and mirroring in turn visits all eight symmetries of a square.
		for turn := range 8 {
			form := toOrigin(cells)
			if !slices.ContainsFunc(forms, func(f []Cell) bool { return slices.Equal(f, form) }) {
				forms = append(forms, form)
			}
			for i, cell := range cells {
				if turn%2 == 0 {
					cells[i] = Cell{cell.Col, cell.Row}
				} else {
					cells[i].Col = -cell.Col
				}
			}
		}
	}
	return forms
}

// toOrigin returns the cells, of which there is at least one, in reading order
// and moved to the top left.
func toOrigin(cells []Cell) []Cell {
	corner := cells[0]
	for _, cell := range cells {
		corner = Cell{min(corner.Row, cell.Row), min(corner.Col, cell.Col)}
	}
	moved := make([]Cell, len(cells))
	for i, cell := range cells {
		moved[i] = Cell{cell.Row - corner.Row, cell.Col - corner.Col}
	}
	slices.SortFunc(moved, Cell.Compare)
	return moved
}

// shapeOf names the shape that the cells make, if they make one.
func shapeOf(cells []Cell) (Shape, bool) {
	form := toOrigin(cells)
	if isLine(form) {
		return Straight, true
	}
	for shape := Bent; shape <= Tee; shape++ {
		for _, known := range (ShipClass{Size: len(cells), Shapes: []Shape{shape}}).Forms() {
			if slices.Equal(known, form) {
				return shape, true
			}
		}
	}
	return 0, false
}

func isLine(form []Cell) bool {
	across, down := true, true
	for i, cell := range form {
		across = across && cell == Cell{0, i}
		down = down && cell == Cell{i, 0}
	}
	return across || down
}
