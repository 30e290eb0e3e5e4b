package seabattle;

/** What shots have shown of a cell. */
public enum Mark {
  UNTRIED,
  /** Already named for the volley that is being put together. */
  CHOSEN,
  WATER,
  /** A hit on a ship that is not known to have sunk. */
  WOUNDED,
  SUNK,
  SPENT_MINE,
  SPENT_MINESWEEPER,
  SUNK_SUBMARINE,
  OFF_FIELD
}
