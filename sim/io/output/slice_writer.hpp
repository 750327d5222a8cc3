#pragma once

#include <filesystem>
#include <memory>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// Fills variables that are too large to write at once, in a file that an OutputWriter has staged and closed.
/// Throws MachineError, naming the file.
class SliceWriter {
 public:
  explicit SliceWriter(std::filesystem::path path);
  /// Without close(), the staged file is removed.
  ~SliceWriter();

  /// From index `first` of the variable's first dimension on, for as many indices as `values` holds.
  void write(const std::string& name, std::size_t first, ValueSpan values);
  void close();

 private:
  struct Handle;
  std::filesystem::path path_;
  std::unique_ptr<Handle> handle_;
};

}  // namespace swsim
