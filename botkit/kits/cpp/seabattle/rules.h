// Cells, pieces, rulesets, and what the rules say of shapes and distances. The
// enums have the numbers of their namesakes in v1/game.proto, which describes them.
#pragma once

#include <compare>
#include <span>
#include <string>
#include <vector>

namespace seabattle {

// A square of a field, counted from 0 at the top left.
struct Cell {
  int row = 0, col = 0;

  auto operator<=>(const Cell&) const = default;
  Cell operator+(Cell step) const { return {row + step.row, col + step.col}; }
  Cell operator-(Cell step) const { return {row - step.row, col - step.col}; }
};

using Cells = std::vector<Cell>;

enum class Seat { Nobody, First, Second };
enum class PieceKind { Ship = 1, Mine, Minesweeper, Submarine };
enum class Shape { Straight = 1, Bent, Square, Zigzag, Tee };
enum class Contact { None = 1, Corners, Any };
enum class TurnRule { UntilMiss = 1, UntilMissOrSunk, Alternate, Salvo };
enum class Outcome { Miss = 1, Hit, Sunk, Mine, Minesweeper, Submarine, Spent };
enum class Ending { FleetSunk = 1, Forfeit, Resignation, Draw, Void };

struct Piece {
  Cells cells;
  PieceKind kind = PieceKind::Ship;
};

using Fleet = std::vector<Piece>;

struct Shot {
  Cell cell;
  Outcome outcome = Outcome::Miss;
  int sunk_size = 0;
  Cells sunk_cells;
  bool dying_shot = false;
};

struct Result {
  Seat winner = Seat::Nobody;
  Ending ending = Ending::Void;
};

// The ships of one size that each side places.
struct ShipClass {
  int size = 0, count = 0;
  std::vector<Shape> shapes;

  // Every way to turn a ship, each in reading order and moved to the top left.
  std::vector<Cells> forms() const;
};

// The variant being played.
struct Rules {
  std::string name, columns;
  int width = 0, height = 0;
  std::vector<ShipClass> ships;
  Contact contact = Contact::None, mine_contact = Contact::None;
  TurnRule turn = TurnRule::UntilMiss;
  int salvo_shots = 0, mines = 0, minesweepers = 0, submarines = 0, strikes = 0;

  bool contains(Cell cell) const { return cell.row >= 0 && cell.row < height && cell.col >= 0 && cell.col < width; }

  // The steps from a cell of a piece of kind a at which none of kind b may lie.
  std::span<const Cell> forbidden(PieceKind a, PieceKind b) const;
};

inline constexpr Cell kSteps[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
inline constexpr auto kSides = std::span(kSteps).first(4), kCorners = std::span(kSteps).last(4);

bool contains(const Cells& cells, Cell cell);

}  // namespace seabattle
