// A NetCDF file whose variables hold one row for each of many things, such as the storms of IBTrACS.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace swsim {

/// Every member throws InputError, naming the file.
class NetcdfRows {
 public:
  /// `dimension` counts the rows. A file that lacks it has one row.
  NetcdfRows(const std::filesystem::path& path, const std::string& dimension);
  ~NetcdfRows();

  std::size_t size() const;
  bool has(const std::string& variable) const;

  // Each of these is empty if the file lacks the variable. Further dimensions are flattened.
  std::string units(const std::string& variable) const;
  /// Unpacked, with NaN in gaps.
  std::vector<double> numbers(const std::string& variable, std::size_t row) const;
  /// From an array of characters or of strings, trimmed.
  std::vector<std::string> texts(const std::string& variable, std::size_t row) const;

 private:
  struct File;
  std::unique_ptr<File> file_;
};

}  // namespace swsim
