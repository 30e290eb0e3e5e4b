package seabattle;

/** What a piece is. */
public enum PieceKind {
  SHIP,
  MINE,
  MINESWEEPER,
  SUBMARINE;

  static PieceKind read(seabattle.v1.PieceKind kind) {
    return switch (kind) {
      case PIECE_KIND_MINE -> MINE;
      case PIECE_KIND_MINESWEEPER -> MINESWEEPER;
      case PIECE_KIND_SUBMARINE -> SUBMARINE;
      default -> SHIP;
    };
  }

  seabattle.v1.PieceKind write() {
    return seabattle.v1.PieceKind.valueOf("PIECE_KIND_" + name());
  }

  boolean fights() {
    return this == SHIP || this == SUBMARINE;
  }
}
