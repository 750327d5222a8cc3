// Runs of format1/basin.yaml. The tests vary it without switching terms on or off, so that they share
// kernels.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/io/output/output_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

/// A file's records by their time: for each variable, a hash of its bits.
using Records = std::map<double, std::map<std::string, std::size_t>>;
/// Powers are means since the last record, so they agree only between runs with the same times.
Records records_of(const std::filesystem::path& file, bool with_powers = true);

/// The first time and variable at which `part` holds something that `whole` does not. Empty if there is none.
std::string first_difference(const Records& part, const Records& whole);

/// One of a run's writes. It is counted within the named files, so that writes to other files do not move it.
struct Write {
  std::string files;  ///< a wildcard
  int number;         ///< from 1
};
constexpr const char* any_output = "*.nc*";

/// The shell words that make a command get `signal` at that write, or a full disk if `signal` is 0.
std::string with_fault(int signal, const Write& write);

/// A folder that holds basin.yaml.
struct BasinRun : UserShell {
  BasinRun();

  /// `prefix` stands before the program's name.
  int basin(const std::string& options = "", const std::string& prefix = "");
  OutputReader open(const std::string& name) const { return OutputReader(folder / name); }
  std::set<std::string> files() const;
  /// Of all the files, by name.
  std::map<std::string, std::size_t> fingerprints() const;

  /// Copies in the three files of a finished run.
  void take_output_of(const std::filesystem::path& other_folder) const;
  /// Snapshots and time series have the other run's times, each once, and its bits.
  void check_same_output(const BasinRun& other) const;
  /// The records that exist so far are those of the other run.
  void check_whole_records(const BasinRun& other, bool with_powers = true) const;
};

/// The config as it stands, run once for all tests.
const BasinRun& unbroken();

}  // namespace swsim::test
