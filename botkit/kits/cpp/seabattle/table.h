#pragma once

#include <optional>

#include "seabattle/bot.h"
#include "seabattle/v1/referee.pb.h"

namespace seabattle {

// Turns the events of one table into a bot's answers.
class Table {
 public:
  explicit Table(std::unique_ptr<Bot> bot) : bot_(std::move(bot)) {}

  // Takes the table's next event, and adds the answer to answers if it is a call.
  void hear(const v1::Event& event, v1::PlayRequest& answers);

 private:
  void start(const v1::GameStart& start);
  void place(v1::PlacementRequest& answer);
  void fire(int shots, v1::FireRequest& answer);
  void finish(const v1::GameOver& over);
  bool is_own(v1::Seat seat) const { return static_cast<Seat>(seat) == game_->seat; }

  std::unique_ptr<Bot> bot_;
  std::optional<Game> game_;
};

}  // namespace seabattle
