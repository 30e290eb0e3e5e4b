#include "seabattle/rules.h"

#include <algorithm>

namespace seabattle {
namespace {

Cells second_row(Shape shape) {
  switch (shape) {
    case Shape::Bent: return {{1, 0}};
    case Shape::Square: return {{1, 0}, {1, 1}};
    case Shape::Zigzag: return {{1, 1}, {1, 2}};
    case Shape::Tee: return {{1, 1}};
    default: return {};
  }
}

Cells to_origin(Cells cells) {
  const Cell corner{std::ranges::min(cells, {}, &Cell::row).row, std::ranges::min(cells, {}, &Cell::col).col};
  for (Cell& cell : cells) cell = cell - corner;
  std::ranges::sort(cells);
  return cells;
}

bool fights(PieceKind kind) { return kind == PieceKind::Ship || kind == PieceKind::Submarine; }

}  // namespace

std::vector<Cells> ShipClass::forms() const {
  std::vector<Cells> found;
  for (Shape shape : shapes) {
    Cells cells = second_row(shape);
    for (int col = 0; std::ssize(cells) < size; ++col) cells.push_back({0, col});
    // Transposing and mirroring in turn visits all eight symmetries of a square.
    for (int turn = 0; turn < 8; ++turn) {
      if (Cells form = to_origin(cells); std::ranges::count(found, form) == 0) found.push_back(form);
      for (Cell& cell : cells) cell = turn % 2 == 0 ? Cell{cell.col, cell.row} : Cell{cell.row, -cell.col};
    }
  }
  return found;
}

std::span<const Cell> Rules::forbidden(PieceKind a, PieceKind b) const {
  Contact rule = a == PieceKind::Ship && b == PieceKind::Ship ? contact : Contact::Any;
  if (!fights(a) || !fights(b)) rule = mine_contact;
  switch (rule) {
    case Contact::None: return kSteps;
    case Contact::Corners: return kSides;
    default: return {};
  }
}

bool contains(const Cells& cells, Cell cell) { return std::ranges::find(cells, cell) != cells.end(); }

}  // namespace seabattle
