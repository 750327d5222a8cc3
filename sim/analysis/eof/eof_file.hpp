// `swsim eof`: the EOFs of an ensemble's members at one time, or of one run's records.
#pragma once

#include <filesystem>

#include "sim/core/reporter.hpp"

namespace swsim {

/// The options as typed. Each time is a date or a span since the start.
struct EofRequest {
  std::filesystem::path input;  ///< an ensemble's folder or statistics, or a run's file of maps
  std::filesystem::path output;
  std::string variable;
  std::size_t modes = 5;
  std::string time{};  ///< of an ensemble; by default the last
  std::string from{};  ///< these two of a run
  std::string until{};
  std::string device = "auto";
};

/// Writes the file whole or not at all. It replaces only an earlier file of EOFs.
void write_eof_file(const EofRequest& request, Reporter& reporter);

}  // namespace swsim
