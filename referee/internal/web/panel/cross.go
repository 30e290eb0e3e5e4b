package panel

import (
	"slices"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
)

// A Cross is a group's cross-table, or a block of a large one.
type Cross struct {
	// Group is 0 where there are no groups.
	Group         uint32
	Rows, Columns []*pb.ContestStanding
	fixtures      []*pb.Fixture
}

// A Meeting is a fixture as one of its sides sees it.
type Meeting struct {
	*pb.Fixture
	Own, Other *pb.FixtureSide
}

// Meetings returns the table's cells, row by row. Those with no fixture are nil.
func (c *Cross) Meetings() [][]*Meeting {
	place := func(lines []*pb.ContestStanding) map[uint32]int {
		places := map[uint32]int{}
		for i, line := range lines {
			places[line.GetSeed()] = i
		}
		return places
	}
	rows, columns := place(c.Rows), place(c.Columns)
	cells := make([][]*Meeting, len(c.Rows))
	for row := range cells {
		cells[row] = make([]*Meeting, len(c.Columns))
	}
	for _, fixture := range c.fixtures {
		for i, own := range fixture.GetSides() {
			other := fixture.GetSides()[1-i]
			if row, ok := rows[own.GetSeed()]; ok {
				if column, ok := columns[other.GetSeed()]; ok {
					cells[row][column] = &Meeting{fixture, own, other}
				}
			}
		}
	}
	return cells
}

func crossTables(stage *pb.ContestStage) (panels []Panel) {
	for _, group := range grouped(stage.GetStandings(), (*pb.ContestStanding).GetGroup) {
		parts := (len(group) + crossLines - 1) / crossLines
		blocks := slices.Chunk(group, (len(group)+parts-1)/parts)
		var ofGroup []Panel
		for rows := range blocks {
			for columns := range blocks {
				ofGroup = append(ofGroup, Panel{Cross: &Cross{group[0].GetGroup(), rows, columns, stage.GetFixtures()}})
			}
		}
		panels = append(panels, numbered(ofGroup)...)
	}
	return panels
}
