#pragma once

#include <cstdint>
#include <filesystem>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// Adds records to a classic file in two writes. netCDF takes hundreds for a time series, and serves one
/// thread at a time, which is too slow for the files of a large ensemble.
class RecordAppender {
 public:
  explicit RecordAppender(const FileLayout& layout);

  std::int64_t record_bytes() const { return record_bytes_; }
  /// Whether the records fill every variable that has records and no other, and are small enough to copy.
  bool can_append(const Record& records) const;
  /// The file must end with its last record, `earlier` of them. Whenever the process dies, each record that
  /// it counts is whole. Throws MachineError.
  void append(const std::filesystem::path& path, std::size_t earlier, const Record& records,
              std::int64_t file_bytes) const;

 private:
  struct Column {
    std::string name;
    StoredType type;
    std::size_t width;
    std::size_t offset;  ///< in bytes, within a record
  };

  std::vector<Column> columns_;
  std::int64_t record_bytes_ = 0;
};

}  // namespace swsim
