#pragma once

#include <bitset>
#include <map>

#include "seabattle/rules.h"

namespace seabattle {

// A field on which a fleet is being arranged.
class Layout {
  // Wider than any field, so that no shift wraps round to the next row.
  static constexpr int kStride = 27;

 public:
  using CellSet = std::bitset<kStride * kStride>;

  explicit Layout(const Rules& rules) : rules_(rules) {
    for (int row = 0; row < rules.height; ++row) {
      for (int col = 0; col < rules.width; ++col) field_.set(bit({row, col}));
    }
  }

  static int bit(Cell cell) { return cell.row * kStride + cell.col; }

  // The first cell, in reading order, of a set that is not empty.
  static Cell first(const CellSet& cells) {
    int i = 0;
    while (!cells[i]) ++i;
    return {i / kStride, i % kStride};
  }

  void clear() { taken_.clear(); }

  // Puts a piece down, or lifts it.
  void toggle(const Piece& piece) {
    for (Cell cell : piece.cells) taken_[piece.kind].flip(bit(cell));
  }

  // Where the top left corner of a piece of this form may go.
  CellSet spots(PieceKind kind, const Cells& form) const {
    CellSet room = field_, found = field_;
    for (const auto& [other, cells] : taken_) room &= ~spread(cells, rules_.forbidden(kind, other).size());
    for (Cell cell : form) found &= room >> bit(cell);
    return found;
  }

 private:
  static CellSet spread(const CellSet& cells, std::size_t steps) {
    if (steps == 0) return cells;
    const CellSet across = cells | cells << 1 | cells >> 1;
    const CellSet& down = steps == kSides.size() ? cells : across;
    return across | down << kStride | down >> kStride;
  }

  const Rules& rules_;
  CellSet field_;
  std::map<PieceKind, CellSet> taken_;
};

}  // namespace seabattle
