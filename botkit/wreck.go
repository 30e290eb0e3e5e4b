package botkit

import "slices"

// A wreck is a ship that sank without its cells being told. It lists the ways
// that the ship can have lain.
type wreck [][]Cell

// wreckOf finds every way to lay the sunk ship over the last shot and earlier hits.
func (f *Field) wreckOf(shot Shot) wreck {
	var ways wreck
	for _, class := range f.rules.Ships {
		if class.Size != shot.SunkSize {
			continue
		}
		for _, form := range class.Forms() {
			for _, pivot := range form {
				shift := Cell{Row: shot.Cell.Row - pivot.Row, Col: shot.Cell.Col - pivot.Col}
				if slices.ContainsFunc(form, func(c Cell) bool { return c != pivot && f.At(plus(c, shift)) != Wounded }) {
					continue
				}
				way := make([]Cell, len(form))
				for i, cell := range form {
					way[i] = plus(cell, shift)
				}
				ways = append(ways, way)
			}
		}
	}
	return ways
}

// certain returns the cells that the ship covers whichever way it lay.
func (w wreck) certain() []Cell {
	if len(w) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(w[0]), func(cell Cell) bool {
		return slices.ContainsFunc(w, func(way []Cell) bool { return !slices.Contains(way, cell) })
	})
}

// settleWrecks marks as sunk every hit that it can prove to belong to a wreck.
func (f *Field) settleWrecks() {
	for narrowed := true; narrowed; {
		narrowed = false
		for i := range f.wrecks {
			for _, cell := range f.wrecks[i].certain() {
				f.mark(cell, Sunk)
				narrowed = f.claim(i, cell) || narrowed
			}
		}
	}
	f.wrecks = slices.DeleteFunc(f.wrecks, func(w wreck) bool { return len(w) <= 1 })
	if len(f.wrecks) > 0 && f.everyHitHasSunk() {
		for _, cell := range f.Wounded() {
			f.mark(cell, Sunk)
		}
		f.wrecks = nil
	}
}

// claim denies a cell to every wreck but its owner, and reports whether that
// ruled out any way.
func (f *Field) claim(owner int, cell Cell) (narrowed bool) {
	for i, ways := range f.wrecks {
		if i != owner {
			f.wrecks[i] = slices.DeleteFunc(ways, func(way []Cell) bool { return slices.Contains(way, cell) })
			narrowed = narrowed || len(f.wrecks[i]) < len(ways)
		}
	}
	return narrowed
}

func (f *Field) everyHitHasSunk() bool {
	sunkCells := 0
	for _, shot := range f.shots {
		sunkCells += shot.SunkSize
	}
	return sunkCells == len(f.marked(Sunk))+len(f.marked(Wounded))
}
