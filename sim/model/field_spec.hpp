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

/// A NetCDF variable. An empty name is found from the file.
struct FileField {
  std::filesystem::path path;  ///< absolute
  std::string variable;
  std::string units;
  std::string x_axis;
  std::string y_axis;
  std::string time_axis;
  TimeChoice time = TimeChoice::follow;
  Date date;  ///< for TimeChoice::date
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
