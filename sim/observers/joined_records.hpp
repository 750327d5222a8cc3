#pragma once

#include <string_view>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// One small record of each member of a batch, with each variable's values of all slots end to end. A Record
/// for each would cost a large batch more time than its steps do.
class JoinedRecords {
 public:
  /// Each slot adds the same variables in the same order, after this call.
  void begin_slot() { next_ = 0; }
  void add(std::string_view name, std::span<const double> values) {
    if (next_ == columns_.size()) {
      columns_.emplace_back(name, Field{});
    }
    Field& all = columns_[next_++].second;
    all.insert(all.end(), values.begin(), values.end());
  }
  void add(std::string_view name, double value) { add(name, {&value, 1}); }

  /// The variables in the order of their names, as a Record has them.
  Record release() {
    return {std::make_move_iterator(columns_.begin()), std::make_move_iterator(columns_.end())};
  }

 private:
  std::vector<std::pair<std::string, Field>> columns_;
  std::size_t next_ = 0;
};

}  // namespace swsim
