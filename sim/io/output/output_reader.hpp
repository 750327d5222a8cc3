#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

struct RecordRange {
  std::size_t first = 0;
  std::size_t count = 1;
};

/// Reads a file that swsim wrote. Throws InputError, naming the file, for whatever is missing from it.
class OutputReader {
 public:
  enum class Length {
    checked,  ///< a truncated file is refused
    trusted   ///< the caller reads only records that it knows to be whole
  };
  explicit OutputReader(std::filesystem::path path, Length length = Length::checked);
  ~OutputReader();

  const std::filesystem::path& path() const { return path_; }
  const FileLayout& layout() const { return layout_; }
  OutputFormat format() const { return format_; }
  std::size_t record_count() const { return record_count_; }
  const FileVariable& variable(const std::string& name) const;

  /// Global attributes.
  const std::string& text(const std::string& name) const;
  double number(const std::string& name) const;

  /// A whole variable, or some of its records, as char, float or double. Gaps hold `fill_value`.
  template <typename T>
  std::vector<T> read(const std::string& name, std::optional<RecordRange> records = {}) const;
  /// The same in the precision of the file.
  RealArray read_reals(const std::string& name, std::optional<RecordRange> records = {}) const;

 private:
  struct Handle;
  std::filesystem::path path_;
  std::unique_ptr<Handle> handle_;
  FileLayout layout_;
  OutputFormat format_ = OutputFormat::classic;
  std::size_t record_count_ = 0;
};

}  // namespace swsim
