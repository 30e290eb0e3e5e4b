import java.util.List;
import seabattle.Bot;
import seabattle.Cell;
import seabattle.Game;
import seabattle.Piece;

/** A Seabattle bot that finishes wounded ships and otherwise fires at random. */
public final class MyBot implements Bot {
  /** Returns the fleet for one game. */
  @Override
  public List<Piece> place(Game game) {
    return game.randomFleet();
  }

  /** Names the next cell to shoot at. */
  @Override
  public Cell fire(Game game) {
    for (Cell wound : game.enemy().wounded()) {
      List<Cell> cells = game.enemy().beside(wound);
      if (!cells.isEmpty()) {
        return game.pick(cells);
      }
    }
    return game.pick(game.enemy().candidates());
  }

  public static void main(String[] args) {
    Bot.run(MyBot::new);
  }
}
