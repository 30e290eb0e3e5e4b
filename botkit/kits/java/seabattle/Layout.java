package seabattle;

import java.math.BigInteger;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import seabattle.v1.Rules;

/**
 * A field on which a fleet is being arranged. A set of cells is the bits of a BigInteger. A spare
 * column ends each row, so that no shift wraps round.
 */
final class Layout {
  private final Rules rules;
  private final int stride;
  private final BigInteger field;
  private final Map<PieceKind, BigInteger> taken = new EnumMap<>(PieceKind.class);

  Layout(Rules rules) {
    this.rules = rules;
    stride = rules.getWidth() + 1;
    field = setOf(Geometry.allCells(rules));
  }

  int bit(Cell cell) {
    return cell.row() * stride + cell.col();
  }

  /** The first cell, in reading order, of a set that is not empty. */
  Cell first(BigInteger cells) {
    return new Cell(cells.getLowestSetBit() / stride, cells.getLowestSetBit() % stride);
  }

  void clear() {
    taken.clear();
  }

  /** Puts a piece down, or lifts it. */
  void toggle(Piece piece) {
    taken.merge(piece.kind(), setOf(piece.cells()), BigInteger::xor);
  }

  /** Where the top left corner of a piece of this form may go. */
  BigInteger spots(PieceKind kind, List<Cell> form) {
    BigInteger room = field;
    for (var other : taken.entrySet()) {
      room = room.andNot(spread(other.getValue(), Geometry.forbidden(rules, kind, other.getKey()).size()));
    }
    BigInteger spots = field;
    for (Cell cell : form) {
      spots = spots.and(room.shiftRight(bit(cell)));
    }
    return spots;
  }

  private BigInteger setOf(List<Cell> cells) {
    BigInteger set = BigInteger.ZERO;
    for (Cell cell : cells) {
      set = set.setBit(bit(cell));
    }
    return set;
  }

  private BigInteger spread(BigInteger cells, int steps) {
    if (steps == 0) {
      return cells;
    }
    BigInteger across = cells.or(cells.shiftLeft(1)).or(cells.shiftRight(1));
    BigInteger down = steps == Cell.SIDES.size() ? cells : across;
    return across.or(down.shiftLeft(stride)).or(down.shiftRight(stride));
  }
}
