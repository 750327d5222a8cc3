// Members need not have records at the same times: one that was extended keeps its old final record, and a
// resumed one may write at other intervals. Statistics are taken at the times that all have.
#pragma once

#include <vector>

#include "sim/io/output/output_reader.hpp"

namespace swsim {

class SharedTimes {
 public:
  /// A member's times, which rise.
  void add(const std::vector<double>& own_s);

  const std::vector<double>& times_s() const { return times_s_; }
  /// Whether some member has a record at another time.
  bool omits_records() const { return times_s_.size() < most_records_; }
  /// The index of each shared time in the file of a member that was added.
  std::vector<std::size_t> records_in(const OutputReader& file) const;

 private:
  std::vector<double> times_s_;
  std::size_t most_records_ = 0;
};

}  // namespace swsim
