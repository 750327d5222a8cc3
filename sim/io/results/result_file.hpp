// Reads what swsim wrote: snapshots, time series and statistics.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace swsim {

struct ResultVariable {
  std::string name;
  std::vector<std::string> dimensions;  ///< slowest first
  std::vector<std::size_t> shape;       ///< as it was when the file was opened
  std::string units;                    ///< empty where there are none
  std::string long_name;                ///< the name, where the file gives no other
  bool single_precision = false;
};

/// Every failure is an InputError that names the file.
class ResultFile {
 public:
  /// Refuses a file that is missing, truncated, not written by swsim, or of a later format.
  explicit ResultFile(std::filesystem::path path);
  ~ResultFile();
  ResultFile(ResultFile&& other) noexcept;
  ResultFile& operator=(ResultFile&& other) noexcept;

  const std::filesystem::path& path() const { return path_; }

  /// In the order of the file, coordinates included.
  const std::vector<ResultVariable>& variables() const { return variables_; }
  bool has(const std::string& name) const;
  const ResultVariable& variable(const std::string& name) const;

  /// Of the variable `owner`, or of the file when `owner` is empty.
  std::optional<std::string> text_attribute(const std::string& name, const std::string& owner = {}) const;
  std::optional<double> number_attribute(const std::string& name, const std::string& owner = {}) const;

  /// All the values under the `leading` indices, with NaN for fill: read("eta1", {3}) is the fourth record.
  std::vector<double> read(const std::string& name, const std::vector<std::size_t>& leading = {}) const;

  /// The rows of a two-dimensional character variable, such as `station_name`.
  std::vector<std::string> read_labels(const std::string& name) const;

 private:
  struct Handle;

  std::filesystem::path path_;
  std::unique_ptr<Handle> handle_;
  std::vector<ResultVariable> variables_;
};

}  // namespace swsim
