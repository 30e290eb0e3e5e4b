#pragma once

#include <string>

namespace seabattle {

// Where to connect, and as whom: the SEABATTLE_ variables.
struct Config {
  // Throws std::invalid_argument if the variables are unusable.
  static Config from_environment();

  std::string addr;    // as written
  std::string target;  // without tls://
  std::string roots;   // the PEM certificates to trust; empty means the system's
  std::string token, ladder, name, version;
  int tables = 1;
};

}  // namespace seabattle
