// Legal fleets for any ruleset.
#pragma once

#include <functional>

#include "seabattle/rules.h"

namespace seabattle {

// Draws a number from 0 to n - 1.
using Dice = std::function<int(int n)>;

// A random legal fleet, though not every fleet is equally likely.
Fleet arrange(const Rules& rules, const Dice& below);

// Adds the one-cell pieces to a fleet of ships alone. Any other is left for the referee to judge.
Fleet complete(const Rules& rules, Fleet ships, const Dice& below);

}  // namespace seabattle
