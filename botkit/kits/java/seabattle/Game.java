package seabattle;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import seabattle.v1.GameStart;
import seabattle.v1.Rules;

/** All that a bot knows about the game in play. The kit keeps it up to date. */
public final class Game {
  private final GameStart start;
  private final RandomGenerator random;
  private final Field enemy;
  private final Field own;
  private List<Piece> fleet = List.of();
  private Duration timeLeft = Duration.ZERO;

  Game(GameStart start) {
    this.start = start;
    random = new SplittableRandom(start.getSeed()); // java.util.Random would keep only 48 bits
    enemy = new Field(start.getRules());
    own = new Field(start.getRules());
  }

  /** The game's id, its match and its number there, the opponent and the bot's seat. */
  public GameStart start() {
    return start;
  }

  public Rules rules() {
    return start.getRules();
  }

  /** Seeded by the referee. A bot that draws on nothing else can have its games run again. */
  public RandomGenerator random() {
    return random;
  }

  /** The field that the bot fires at. */
  public Field enemy() {
    return enemy;
  }

  /** The bot's field as the opponent knows it. */
  public Field own() {
    return own;
  }

  /** What the bot placed. */
  public List<Piece> fleet() {
    return fleet;
  }

  /** What the open call allowed when it was sent, or zero with no clock. */
  public Duration timeLeft() {
    return timeLeft;
  }

  /** A legal fleet, placed piece by piece. */
  public List<Piece> randomFleet() {
    return Fleets.arrange(rules(), random::nextInt);
  }

  /** Any untried cell of the enemy's field. */
  public Cell randomShot() {
    List<Cell> untried = enemy.marked(Mark.UNTRIED);
    return untried.get(random.nextInt(untried.size()));
  }

  /** One of the cells at random, or a random shot if there are none. */
  public Cell pick(List<Cell> cells) {
    return cells.isEmpty() ? randomShot() : cells.get(random.nextInt(cells.size()));
  }

  void setFleet(List<Piece> placed) {
    fleet = List.copyOf(placed);
  }

  void setTimeLeft(Duration allowed) {
    timeLeft = allowed;
  }
}
