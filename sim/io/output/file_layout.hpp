// The header of a NetCDF file as plain values.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sim/model/state.hpp"

namespace swsim {

using AttributeValue = std::variant<std::string, int, double>;
using FileAttributes = std::map<std::string, AttributeValue>;

enum class StoredType { text, int32, float32, float64 };

inline StoredType stored_type(Precision precision) {
  return precision == Precision::float32 ? StoredType::float32 : StoredType::float64;
}

inline std::size_t bytes_of(StoredType type) {
  if (type == StoredType::text) {
    return 1;
  }
  return type == StoredType::float64 ? 8 : 4;
}

/// The one dimension along which a file grows, and its coordinate.
inline constexpr const char* record_dimension = "time";

struct FileDimension {
  std::string name;
  std::size_t length = 0;  ///< ignored for the record dimension
};

struct FileVariable {
  std::string name;
  StoredType type = StoredType::float64;
  std::vector<std::string> dimensions{};
  FileAttributes attributes{};
  bool has_gaps = false;         ///< declares `fill_value` as its _FillValue
  std::vector<double> values{};  ///< if any, written with the header; meant for coordinates

  bool has_records() const { return !dimensions.empty() && dimensions.front() == record_dimension; }
};

struct FileLayout {
  FileAttributes attributes{};
  std::vector<FileDimension> dimensions{};
  std::vector<FileVariable> variables{};

  /// The lengths of a variable's dimensions, with 1 for the record dimension.
  std::vector<std::size_t> shape_of(const FileVariable& variable) const;
  /// Of one record, if it has records.
  std::size_t value_count(const FileVariable& variable) const;
  /// Of the values in a classic file of this many records.
  double data_bytes(double records) const;
};

/// Adds the dimensions and variables of `other` whose names `layout` does not have yet.
void add_missing(FileLayout& layout, const FileLayout& other);

/// Consecutive indices along one dimension.
struct RecordRange {
  std::size_t first = 0;
  std::size_t count = 1;
};

/// Values to write, which are converted to the variable's type.
using ValueSpan = std::variant<std::span<const char>, std::span<const float>, std::span<const double>>;

ValueSpan span_of(const RealArray& values);

std::size_t bytes_in(const Record& record);

inline std::size_t size_of(ValueSpan values) {
  return std::visit([](auto span) { return span.size(); }, values);
}

}  // namespace swsim
