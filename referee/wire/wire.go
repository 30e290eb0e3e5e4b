// Package wire converts between the types of package rules and the protocol's
// messages, and holds the protocol's JSON form.
//
// A function named after a message builds it; one named Read… reads it.
package wire

import (
	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/rules"
)

// Every protocol enum lists its values in the order of its counterpart in
// package rules, after a zero that means "unspecified".
func toEnum[To ~int32, From ~int](value From) To   { return To(value + 1) }
func fromEnum[To ~int, From ~int32](value From) To { return To(value) - 1 }

// fromEnumOrFirst reads an unspecified value as the first, which is the default.
func fromEnumOrFirst[To ~int, From ~int32](value From) To {
	if value == 0 {
		return 0
	}
	return fromEnum[To](value)
}

func convertAll[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Seat returns the protocol's name for a seat.
func Seat(seat rules.Seat) pb.Seat { return toEnum[pb.Seat](seat) }

// ReadSeat returns rules.Nobody for anything but the two seats.
func ReadSeat(seat pb.Seat) rules.Seat {
	if seat != pb.Seat_SEAT_FIRST && seat != pb.Seat_SEAT_SECOND {
		return rules.Nobody
	}
	return fromEnum[rules.Seat](seat)
}

// PieceKind returns the protocol's name for a kind of piece.
func PieceKind(kind rules.PieceKind) pb.PieceKind { return toEnum[pb.PieceKind](kind) }

// ReadPieceKind reads an unspecified kind as a ship.
func ReadPieceKind(kind pb.PieceKind) rules.PieceKind { return fromEnumOrFirst[rules.PieceKind](kind) }

// Cell builds a cell from its row and column.
func Cell(cell rules.Cell) *pb.Cell { return &pb.Cell{Row: int32(cell.Row), Col: int32(cell.Col)} }

// ReadCell reads a cell that the referee wrote, and so ignores any label.
func ReadCell(cell *pb.Cell) rules.Cell {
	return rules.Cell{Row: int(cell.GetRow()), Col: int(cell.GetCol())}
}

// Cells builds a list of cells.
func Cells(cells []rules.Cell) []*pb.Cell { return convertAll(cells, Cell) }

// ReadCells reads a list of cells that the referee wrote.
func ReadCells(cells []*pb.Cell) []rules.Cell { return convertAll(cells, ReadCell) }

// Pieces builds the pieces of a fleet.
func Pieces(fleet rules.Fleet) []*pb.Piece {
	return convertAll(fleet, func(piece rules.Piece) *pb.Piece {
		return &pb.Piece{Kind: PieceKind(piece.Kind), Cells: Cells(piece.Cells)}
	})
}

// ReadPieces reads a fleet that the referee wrote.
func ReadPieces(pieces []*pb.Piece) rules.Fleet {
	return convertAll(pieces, func(piece *pb.Piece) rules.Piece {
		return rules.Piece{Kind: ReadPieceKind(piece.GetKind()), Cells: ReadCells(piece.GetCells())}
	})
}
