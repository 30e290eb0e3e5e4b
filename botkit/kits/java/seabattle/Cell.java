package seabattle;

import java.util.List;

/** A square of a field, counted from 0 at the top left. */
public record Cell(int row, int col) {
  /** The steps to the four cells that share a side with a cell. */
  public static final List<Cell> SIDES = List.of(new Cell(-1, 0), new Cell(0, -1), new Cell(0, 1), new Cell(1, 0));

  /** The steps to the four cells that share only a corner with a cell. */
  public static final List<Cell> CORNERS = List.of(new Cell(-1, -1), new Cell(-1, 1), new Cell(1, -1), new Cell(1, 1));

  public Cell plus(Cell step) {
    return new Cell(row + step.row, col + step.col);
  }

  public Cell minus(Cell step) {
    return new Cell(row - step.row, col - step.col);
  }

  static Cell read(seabattle.v1.Cell cell) {
    return new Cell(cell.getRow(), cell.getCol());
  }

  static List<Cell> read(List<seabattle.v1.Cell> cells) {
    return cells.stream().map(Cell::read).toList();
  }

  seabattle.v1.Cell write() {
    return seabattle.v1.Cell.newBuilder().setRow(row).setCol(col).build();
  }
}
