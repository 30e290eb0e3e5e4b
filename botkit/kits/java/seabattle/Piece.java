package seabattle;

import java.util.List;

/** A ship, mine, minesweeper or submarine on a field. */
public record Piece(PieceKind kind, List<Cell> cells) {
  public static Piece ship(Cell... cells) {
    return new Piece(PieceKind.SHIP, List.of(cells));
  }

  static Piece read(seabattle.v1.Piece piece) {
    return new Piece(PieceKind.read(piece.getKind()), Cell.read(piece.getCellsList()));
  }

  seabattle.v1.Piece write() {
    var written = cells.stream().map(Cell::write).toList();
    return seabattle.v1.Piece.newBuilder().setKind(kind.write()).addAllCells(written).build();
  }
}
