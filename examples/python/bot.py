"""A Seabattle bot that finishes wounded ships and otherwise fires at random."""

from seabattle import Bot, Cell, Fleet, Game, run


class MyBot(Bot):
    def place(self, game: Game) -> Fleet:
        """Returns the fleet for one game."""
        return game.random_fleet()

    def fire(self, game: Game) -> Cell:
        """Names the next cell to shoot at."""
        for wound in game.enemy.wounded():
            if cells := game.enemy.beside(wound):
                return game.pick(cells)
        return game.pick(game.enemy.candidates())


if __name__ == "__main__":
    run(MyBot)
