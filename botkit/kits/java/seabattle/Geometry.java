package seabattle;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seabattle.v1.Contact;
import seabattle.v1.Rules;
import seabattle.v1.Shape;
import seabattle.v1.ShipClass;

/** What the rules say of shapes and distances. */
public final class Geometry {
  private static final List<Cell> AROUND = Stream.concat(Cell.SIDES.stream(), Cell.CORNERS.stream()).toList();

  private Geometry() {}

  /** Every cell of a field, in reading order. */
  public static List<Cell> allCells(Rules rules) {
    int width = rules.getWidth();
    return IntStream.range(0, width * rules.getHeight()).mapToObj(i -> new Cell(i / width, i % width)).toList();
  }

  public static boolean contains(Rules rules, Cell cell) {
    return cell.row() >= 0 && cell.row() < rules.getHeight() && cell.col() >= 0 && cell.col() < rules.getWidth();
  }

  /** The steps from a cell of a piece of kind a at which none of kind b may lie. */
  public static List<Cell> forbidden(Rules rules, PieceKind a, PieceKind b) {
    Contact afloat = a == PieceKind.SHIP && b == PieceKind.SHIP ? rules.getContact() : Contact.CONTACT_ANY;
    return switch (a.fights() && b.fights() ? afloat : rules.getMineContact()) {
      case CONTACT_NONE -> AROUND;
      case CONTACT_CORNERS -> Cell.SIDES;
      default -> List.of();
    };
  }

  /** Every way to turn a ship of the class, each in reading order and moved to the top left. */
  public static List<List<Cell>> forms(ShipClass ships) {
    var found = new LinkedHashSet<List<Cell>>();
    for (Shape shape : ships.getShapesList()) {
      var cells = new ArrayList<>(secondRow(shape));
      for (int col = 0; cells.size() < ships.getSize(); col++) {
        cells.add(new Cell(0, col));
      }
      // Transposing and mirroring in turn visits all eight symmetries of a square.
      for (int turn = 0; turn < 8; turn++) {
        found.add(toOrigin(cells));
        boolean mirror = turn % 2 == 1;
        cells.replaceAll(cell -> mirror ? new Cell(cell.row(), -cell.col()) : new Cell(cell.col(), cell.row()));
      }
    }
    return List.copyOf(found);
  }

  static List<Cell> moved(List<Cell> cells, Cell step) {
    return cells.stream().map(step::plus).toList();
  }

  private static List<Cell> secondRow(Shape shape) {
    return switch (shape) {
      case SHAPE_BENT -> List.of(new Cell(1, 0));
      case SHAPE_SQUARE -> List.of(new Cell(1, 0), new Cell(1, 1));
      case SHAPE_ZIGZAG -> List.of(new Cell(1, 1), new Cell(1, 2));
      case SHAPE_TEE -> List.of(new Cell(1, 1));
      default -> List.of();
    };
  }

  private static List<Cell> toOrigin(List<Cell> cells) {
    int top = cells.stream().mapToInt(Cell::row).min().orElseThrow();
    int left = cells.stream().mapToInt(Cell::col).min().orElseThrow();
    var readingOrder = comparingInt(Cell::row).thenComparingInt(Cell::col);
    return moved(cells, new Cell(-top, -left)).stream().sorted(readingOrder).toList();
  }
}
