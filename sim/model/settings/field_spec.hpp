// Where the values of a two-dimensional input come from.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/dates.hpp"

namespace swsim {

enum class FilterShape { shapiro, gaussian, separable, full };

/// Convolution weights, by name or by value.
struct FilterSpec {
  FilterShape shape = FilterShape::shapiro;
  int order = 4;                          ///< shapiro
  double sigma_cells = 1;                 ///< gaussian
  std::vector<std::vector<double>> rows;  ///< separable: one row; full: southernmost row first
  bool operator==(const FilterSpec&) const = default;
};

enum class EdgeRule { reflect, nearest, wrap, constant };

struct SmoothSpec {
  FilterSpec filter;
  EdgeRule edge = EdgeRule::reflect;
  double edge_value = 0;  ///< for EdgeRule::constant
  bool operator==(const SmoothSpec&) const = default;
};

struct FormulaField {
  std::string text;
  bool operator==(const FormulaField&) const = default;
};

/// What to take from a file's time axis.
enum class TimeChoice { follow, first, last, mean, cycle, date };

/// Which way the two components of a file's vectors point.
enum class Components { automatic, earth, grid };

/// A variable in a gridded file, or in several. Whatever is empty is found from the file.
struct FileField {
  std::vector<std::filesystem::path> paths;  ///< absolute, and perhaps with wildcards
  std::string variable{};
  std::string units{};
  std::string x_axis{};
  std::string y_axis{};
  std::string time_axis{};
  TimeChoice time = TimeChoice::follow;
  Date date{};                  ///< for TimeChoice::date
  std::optional<int> member{};  ///< an index along the file's ensemble axis
  std::optional<double> scale{};
  std::optional<double> fill{};  ///< in SI, and not scaled
  std::string crs{};             ///< the coordinate reference system, as "EPSG:32615"
  Components components = Components::automatic;
  /// The time over which each record was summed. Infinite for a running total.
  std::optional<double> accumulation_s{};
  bool operator==(const FileField&) const = default;
};

struct FieldSpec {
  std::variant<double, FormulaField, FileField> source = 0.0;  ///< a number is SI
  std::optional<SmoothSpec> smooth;
  bool operator==(const FieldSpec&) const = default;
};

/// Absent when the config does not give it.
using OptionalField = std::optional<FieldSpec>;

}  // namespace swsim
