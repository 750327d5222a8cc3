#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace swsim {

/// The options that `swsim plot` and `swsim export` share. What is empty takes a default that suits the file.
struct MapChoice {
  std::filesystem::path input;
  std::filesystem::path output;
  std::string time;                 ///< "first", "last", a date, or a span since the start
  std::optional<double> threshold;  ///< of an exceedance
  std::optional<double> quantile;
  std::optional<double> mode;    ///< of an EOF, from 1
  std::filesystem::path minus;   ///< another run's file, whose values are taken from the input's
  std::filesystem::path relief;  ///< on whose pixels a flood is mapped, in place of the run's
  bool on_cells = false;         ///< even if the run has a sub-grid
};

}  // namespace swsim
