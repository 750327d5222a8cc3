#pragma once

#include <filesystem>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// An open NetCDF file to write. Throws MachineError, naming the file.
class OutputWriter {
 public:
  /// Starts a new version of `path` under its staging name. After close(), commit_files() puts it in place.
  /// A classic file has 64-bit offsets, or is CDF-5 when a record needs that.
  OutputWriter(std::filesystem::path path, const FileLayout& layout,
               OutputFormat format = OutputFormat::classic);
  /// Opens a classic file to add about this many bytes.
  OutputWriter(std::filesystem::path path, std::size_t bytes_to_add);
  /// Without close(), a new file is removed, and an old one goes back to the records that it had.
  ~OutputWriter();
  OutputWriter(const OutputWriter&) = delete;
  OutputWriter& operator=(const OutputWriter&) = delete;

  /// As the file was opened.
  std::size_t record_count() const { return record_count_; }

  /// A whole variable, or as many of its records as `values` holds.
  void write(const std::string& name, ValueSpan values, std::size_t first_record = 0);
  /// A block that has a range for each of the variable's first dimensions, and spans the others.
  void write_block(const std::string& name, const std::vector<RecordRange>& leading, ValueSpan values);
  /// Replaces the text of a global attribute by one that takes the same room.
  void overwrite_attribute(const std::string& name, const std::string& text);

  /// Only now do readers see the new records.
  void close();

 private:
  void abandon() noexcept;

  std::filesystem::path path_;
  bool is_new_;
  int id_ = -1;
  std::size_t record_count_ = 0;
};

/// The room that a name or a value takes in a classic file's header.
inline std::size_t header_bytes(std::size_t bytes) { return (bytes + 3) / 4 * 4; }

/// Sets the record count in a classic file's header, for which the library has no call.
void set_record_count(const std::filesystem::path& path, std::size_t records);

}  // namespace swsim
