// A few numbers that stand for the end of a run, and the text files that store them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace swsim::test {

/// By variable. A field has its RMS and then its values in five cells; a time series has its last value.
using Summary = std::map<std::string, std::vector<double>>;

Summary summarise(const std::filesystem::path& snapshots, const std::filesystem::path& series);

Summary read_summary(const std::filesystem::path& file);
void write_summary(const Summary& summary, const std::filesystem::path& file);

struct Departure {
  std::string variable;
  double size = 0;  ///< as a fraction of the variable's first stored number
};

/// Infinite if a number is NaN.
Departure largest_departure(const Summary& measured, const Summary& stored);

}  // namespace swsim::test
