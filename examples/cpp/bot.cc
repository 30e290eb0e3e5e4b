// A Seabattle bot that finishes wounded ships and otherwise fires at random.
#include "seabattle/bot.h"

using namespace seabattle;

class MyBot : public Bot {
 public:
  // Returns the fleet for one game.
  Fleet place(Game& game) override { return game.random_fleet(); }

  // Names the next cell to shoot at.
  Cell fire(Game& game) override {
    for (Cell wound : game.enemy.wounded()) {
      if (Cells cells = game.enemy.beside(wound); !cells.empty()) return game.pick(cells);
    }
    return game.pick(game.enemy.candidates());
  }
};

int main() { return run<MyBot>(); }
