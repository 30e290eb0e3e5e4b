package wire

import (
	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/rules"
)

// Rules builds the description of a ruleset.
func Rules(r *rules.Ruleset) *pb.Rules {
	return &pb.Rules{
		Name:    r.Name,
		Width:   uint32(r.Width),
		Height:  uint32(r.Height),
		Columns: string(r.Letters()),
		Ships: convertAll(r.Ships, func(class rules.ShipClass) *pb.ShipClass {
			return &pb.ShipClass{Size: uint32(class.Size), Count: uint32(class.Count), Shapes: convertAll(class.Shapes, toEnum[pb.Shape])}
		}),
		Contact:      toEnum[pb.Contact](r.Contact),
		Turn:         toEnum[pb.TurnRule](r.Turn),
		SalvoShots:   uint32(r.SalvoShots),
		Mines:        uint32(r.Mines),
		Minesweepers: uint32(r.Minesweepers),
		Submarines:   uint32(r.Submarines),
		MineContact:  toEnum[pb.Contact](r.MineContact),
		Strikes:      uint32(r.Strikes),
	}
}

// ReadRules reads a ruleset. Validate it unless it came from a referee.
func ReadRules(r *pb.Rules) *rules.Ruleset {
	return &rules.Ruleset{
		Name:    r.GetName(),
		Width:   int(r.GetWidth()),
		Height:  int(r.GetHeight()),
		Columns: r.GetColumns(),
		Ships: convertAll(r.GetShips(), func(class *pb.ShipClass) rules.ShipClass {
			return rules.ShipClass{Size: int(class.GetSize()), Count: int(class.GetCount()), Shapes: convertAll(class.GetShapes(), fromEnum[rules.Shape])}
		}),
		Contact:      fromEnumOrFirst[rules.Contact](r.GetContact()),
		Turn:         fromEnumOrFirst[rules.TurnRule](r.GetTurn()),
		SalvoShots:   int(r.GetSalvoShots()),
		Mines:        int(r.GetMines()),
		Minesweepers: int(r.GetMinesweepers()),
		Submarines:   int(r.GetSubmarines()),
		MineContact:  fromEnumOrFirst[rules.Contact](r.GetMineContact()),
		Strikes:      int(r.GetStrikes()),
	}
}
