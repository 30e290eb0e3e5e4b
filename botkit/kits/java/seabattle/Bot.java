package seabattle;

import static java.util.Comparator.comparing;

import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import seabattle.v1.Result;

/**
 * Makes the decisions at one table. It plays one game after another, so it may remember earlier
 * ones. All bots are called on the thread that called {@link #run}.
 */
public interface Bot {
  /** The fleet for a game. To ships alone the kit adds the mines, minesweepers and submarines. */
  List<Piece> place(Game game);

  /** One untried cell of the enemy's field. A volley asks once a shot, with the earlier cells marked CHOSEN. */
  Cell fire(Game game);

  /**
   * Which of the choices to give away after hitting a mine (kind is SHIP) or a minesweeper (MINE).
   * By default: a cell that the opponent knows already, else one of a ship that it has found, else
   * one of the largest ship.
   */
  default Cell disclose(Game game, PieceKind kind, List<Cell> choices) {
    List<Cell> wounds = game.own().wounded();
    Stream<Cell> cheapestFirst = game.fleet().stream()
        .map(Piece::cells)
        .sorted(comparing((List<Cell> cells) -> Collections.disjoint(cells, wounds)).thenComparing(c -> -c.size()))
        .flatMap(List::stream);
    return Stream.concat(game.own().disclosed(kind).stream(), cheapestFirst)
        .filter(choices::contains)
        .findFirst()
        .orElse(choices.get(0));
  }

  /** Hears how a game ended. The opponent's fleet is empty if it placed none or the game is void. */
  default void gameOver(Game game, Result result, List<Piece> enemy) {}

  /**
   * Plays on the referee that the environment names, with one new bot at each table, and exits.
   *
   * <p>The first Ctrl-C finishes the matches in play, and the second forfeits them. The exit status
   * is 0 when the referee ends the stream in order, 2 when the environment is unusable, and otherwise 1.
   */
  static void run(Supplier<? extends Bot> newBot) {
    System.exit(Client.run(newBot));
  }
}
