#include "seabattle/bot.h"

#include <algorithm>
#include <tuple>

#include "seabattle/arrange.h"

namespace seabattle {

Fleet Game::random_fleet() {
  return arrange(rules, [this](int n) { return below(n); });
}

Cell Game::random_shot() {
  const Cells untried = enemy.marked(Mark::Untried);
  return untried.empty() ? Cell{} : pick(untried);
}

Cell Game::pick(const Cells& cells) {
  return cells.empty() ? random_shot() : cells[below(static_cast<int>(cells.size()))];
}

Cell Bot::disclose(Game& game, PieceKind kind, const Cells& choices) {
  const Cells known = game.own.disclosed(kind);
  const auto wounded = [&](Cell cell) { return game.own.at(cell) == Mark::Wounded; };
  return std::ranges::max(choices, {}, [&](Cell choice) {
    const auto piece = std::ranges::find_if(game.fleet, [&](const Piece& p) { return contains(p.cells, choice); });
    const Cells cells = piece == game.fleet.end() ? Cells{} : piece->cells;
    return std::tuple(contains(known, choice), std::ranges::any_of(cells, wounded), cells.size());
  });
}

}  // namespace seabattle
