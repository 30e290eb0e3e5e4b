package rules

import (
	"cmp"
	"math"
)

// A Cell is a square of a field, counted from 0 at the top left.
type Cell struct{ Row, Col int }

// Nowhere stands in for a cell whose label could not be read. It counts toward
// the size of a piece or a volley, and is otherwise not judged.
func Nowhere() Cell { return Cell{math.MinInt, math.MinInt} }

// Compare orders cells as a page is read: by row, then by column.
func (c Cell) Compare(other Cell) int {
	return cmp.Or(cmp.Compare(c.Row, other.Row), cmp.Compare(c.Col, other.Col))
}

func (c Cell) plus(step Cell) Cell { return Cell{c.Row + step.Row, c.Col + step.Col} }

// steps lead to a cell's neighbours: the four by a side, then the four by a corner.
var steps = [8]Cell{{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}
