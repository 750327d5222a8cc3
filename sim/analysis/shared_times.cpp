#include "sim/analysis/shared_times.hpp"

#include <algorithm>
#include <numeric>

namespace swsim {

void SharedTimes::add(const std::vector<double>& own_s) {
  if (most_records_ == 0) {
    times_s_ = own_s;
  }
  std::erase_if(times_s_, [&](double time_s) { return !std::ranges::binary_search(own_s, time_s); });
  most_records_ = std::max(most_records_, own_s.size());
}

std::vector<std::size_t> SharedTimes::records_in(const OutputReader& file) const {
  std::vector<std::size_t> records(times_s_.size());
  if (file.record_count() == records.size()) {  // saves reading the times, which lie scattered over the file
    std::iota(records.begin(), records.end(), 0);
    return records;
  }
  const auto own_s = file.read(record_dimension);
  std::ranges::transform(times_s_, records.begin(), [&](double time_s) {
    return static_cast<std::size_t>(std::ranges::lower_bound(own_s, time_s) - own_s.begin());
  });
  return records;
}

}  // namespace swsim
