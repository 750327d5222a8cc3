// Reads the files that swsim writes, also after other tools have packed or cut them.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "sim/core/errors.hpp"
#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// The file is sound, but only a later version of swsim can read it.
struct LaterFormatError : InputError {
  using InputError::InputError;
};

/// How stored numbers become values. swsim stores the values themselves, and marks gaps by `fill_value`.
struct ValueEncoding {
  double scale = 1;
  double offset = 0;
  double fill = fill_value;
  double missing = fill_value;
  bool operator==(const ValueEncoding&) const = default;
};

struct ResultVariable : FileVariable {
  std::vector<std::size_t> shape{};  ///< as it was when the file was opened
  std::string units{};               ///< empty where there are none
  std::string long_name{};           ///< the name, where the file gives no other
  bool single_precision = false;
  ValueEncoding encoding{};
};

/// Absent if there is no such attribute, or if it is of the other kind.
std::optional<std::string> text_in(const FileAttributes& attributes, const std::string& name);
std::optional<double> number_in(const FileAttributes& attributes, const std::string& name);

/// Throws InputError, naming the file, for whatever is missing from it.
class OutputReader {
 public:
  enum class Length {
    checked,  ///< a truncated file is refused
    trusted   ///< the caller reads only records that it knows to be whole
  };
  /// Refuses a file that swsim did not write, and throws LaterFormatError for one of a later format.
  explicit OutputReader(std::filesystem::path path, Length length = Length::checked,
                        std::size_t most_block_bytes = 64 << 10);
  ~OutputReader();
  OutputReader(OutputReader&& other) noexcept;
  OutputReader& operator=(OutputReader&& other) noexcept;

  const std::filesystem::path& path() const { return path_; }
  const FileLayout& layout() const { return layout_; }
  OutputFormat format() const { return format_; }
  std::size_t record_count() const { return record_count_; }
  /// Whether the record dimension is unlimited.
  bool can_grow() const { return can_grow_; }

  /// In the order of the file, coordinates included.
  const std::vector<ResultVariable>& variables() const { return variables_; }
  bool has(const std::string& name) const;
  const ResultVariable& variable(const std::string& name) const;

  /// Of the variable `owner`, or of the file when `owner` is empty.
  std::optional<std::string> text_attribute(const std::string& name, const std::string& owner = {}) const;
  std::optional<double> number_attribute(const std::string& name, const std::string& owner = {}) const;
  /// Global attributes that must be there.
  const std::string& text(const std::string& name) const;
  double number(const std::string& name) const;

  /// The unpacked values under the `leading` indices, with NaN in gaps: read("eta1", {3}) is the fourth
  /// record. `rows` picks a part of the next dimension.
  std::vector<double> read(const std::string& name, const std::vector<std::size_t>& leading = {},
                           std::optional<RecordRange> rows = {}) const;
  /// The same, into room for exactly those values.
  void read_into(std::span<double> values, const std::string& name, const std::vector<std::size_t>& leading,
                 std::optional<RecordRange> rows) const;
  /// A list of names, such as `station_name`.
  std::vector<std::string> read_labels(const std::string& name) const;

  /// A whole variable, or some of its records, exactly as stored: as char, float or double.
  template <typename T>
  std::vector<T> read(const std::string& name, std::optional<RecordRange> records = {}) const;
  /// The same in the precision of the file.
  RealArray read_reals(const std::string& name, std::optional<RecordRange> records = {}) const;

 private:
  struct Handle;

  void require_known_format() const;
  int id_of(const ResultVariable& variable) const { return static_cast<int>(&variable - variables_.data()); }
  template <typename T>
  std::vector<T> read_stored(const ResultVariable& variable, const std::vector<std::size_t>& leading,
                             std::optional<RecordRange> rows) const;

  std::filesystem::path path_;
  std::unique_ptr<Handle> handle_;
  FileLayout layout_;
  std::vector<ResultVariable> variables_;
  OutputFormat format_ = OutputFormat::classic;
  std::size_t record_count_ = 0;
  bool can_grow_ = false;
};

}  // namespace swsim
