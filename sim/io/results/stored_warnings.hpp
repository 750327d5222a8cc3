// The warnings that runs gave, which their files keep in a global attribute, one a line.
#pragma once

#include <set>

#include "sim/core/reporter.hpp"
#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// Each warning once, in the order in which they were met.
class StoredWarnings {
 public:
  /// From a file's global attributes, which need not hold any.
  void add_from(const FileAttributes& attributes);
  void store_in(FileAttributes& attributes) const;
  void repeat(Reporter& reporter) const;

  const std::vector<std::string>& lines() const { return lines_; }

 private:
  std::vector<std::string> lines_;
  std::set<std::string> seen_;
};

}  // namespace swsim
