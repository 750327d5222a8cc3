#include "sim/io/input/netcdf/packing.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>

#include "sim/io/input/netcdf/attributes.hpp"

namespace swsim {
namespace {

bool is_floating(const netCDF::NcType& type) { return type.getId() == NC_FLOAT || type.getId() == NC_DOUBLE; }

/// What a value that was never written reads as. Bytes have no such value, and floats' are beyond any
/// ValidRange.
std::vector<double> default_fill(nc_type type) {
  static const std::map<nc_type, double> fills{{NC_SHORT, NC_FILL_SHORT},
                                               {NC_USHORT, NC_FILL_USHORT},
                                               {NC_INT, NC_FILL_INT},
                                               {NC_UINT, NC_FILL_UINT},
                                               {NC_INT64, static_cast<double>(NC_FILL_INT64)}};
  return fills.contains(type) ? std::vector{fills.at(type)} : std::vector<double>{};
}

}  // namespace

Packing::Packing(const netCDF::NcVar& variable) : gap_marks_(attribute_numbers(variable, "_FillValue")) {
  const auto type = variable.getType();
  const auto scale = attribute_numbers(variable, "scale_factor");
  const auto offset = attribute_numbers(variable, "add_offset");
  scale_ = scale.empty() ? 1 : scale.front();
  offset_ = offset.empty() ? 0 : offset.front();
  if (attribute_words(variable, "_Unsigned") == "true" && !is_floating(type)) {
    unsigned_span_ = std::pow(256.0, type.getSize());
  } else if (gap_marks_.empty() && scale.empty()) {  // packed values may use the type's whole range
    gap_marks_ = default_fill(type.getId());
  }
  const auto missing = attribute_numbers(variable, "missing_value");
  gap_marks_.insert(gap_marks_.end(), missing.begin(), missing.end());
}

Packing Packing::of_field(const netCDF::NcVar& variable) {
  Packing packing(variable);
  packing.precision_ = is_floating(variable.getType()) ? FLT_EPSILON : 0;
  packing.read_valid_range(variable);
  packing.read_informal_marks(variable);
  return packing;
}

void Packing::read_informal_marks(const netCDF::NcVar& variable) {
  for (const char* name : {"FillValue", "fill_value", "_Fill_Value", "missing", "missingValue",
                           "missing_data", "nodata", "nodata_value", "NoDataValue", "bad_value"}) {
    std::ranges::copy(attribute_numbers(variable, name), std::back_inserter(gap_marks_));
  }
  if (const auto whole_file = variable.getParentGroup().getAtt("missing_value");
      gap_marks_.empty() && !whole_file.isNull() && is_floating(whole_file.getType()) &&
      whole_file.getAttLength() == 1) {
    whole_file.getValues(&gap_marks_.emplace_back());
  }
  const auto type = variable.getType();
  if (const auto fill = default_fill(type.getId()); !fill.empty() && unsigned_span_ == 0) {
    unwritten_mark_ = fill.front();
  }
  // As with valid_range, a float on a packed variable may be meant in unpacked units.
  const auto attributes = variable.getAtts();
  const auto missing = attributes.find("missing_value");
  if (missing != attributes.end() && is_floating(missing->second.getType()) && !is_floating(type)) {
    for (const double mark : attribute_numbers(variable, "missing_value")) {
      gap_marks_.push_back(std::round((mark - offset_) / scale_));
    }
  }
}

double Packing::slack(double value) const { return std::isfinite(value) ? precision_ * std::abs(value) : 0; }

void Packing::read_valid_range(const netCDF::NcVar& variable) {
  for (const std::string name : {"valid_range", "valid_min", "valid_max"}) {
    const auto limits = attribute_numbers(variable, name);
    if (limits.size() != (name == "valid_range" ? 2U : 1U)) {
      continue;
    }
    // CF wants stored units. Limits that are floats on an integer variable are in unpacked ones.
    const bool unpacked = is_floating(variable.getAtt(name).getType()) && !is_floating(variable.getType());
    ValidRange& range = unpacked ? unpacked_range_ : stored_range_;
    const auto rounding = [&](double value) { return unpacked ? std::abs(scale_) / 2 : slack(value); };
    const auto limit = [&](double value) { return unpacked ? value : as_unsigned(value); };
    if (name != "valid_max") {
      range.low = limit(limits.front()) - rounding(limits.front());
    }
    if (name != "valid_min") {
      range.high = limit(limits.back()) + rounding(limits.back());
    }
  }
}

void Packing::unpack(std::span<double> stored) const {
  // Packed values may reach the end of their type's range, but then others lie near it.
  const auto is_at_end = [&](double value) { return value / unwritten_mark_ >= 1; };
  const auto is_near_end = [&](double value) {
    return !is_at_end(value) && std::abs(value - unwritten_mark_) < std::abs(unwritten_mark_) / 2;
  };
  if (!std::isnan(unwritten_mark_) && stored.size() > 1 && std::ranges::any_of(stored, is_at_end) &&
      std::ranges::none_of(stored, is_near_end)) {
    std::ranges::replace_if(stored, is_at_end, static_cast<double>(NAN));
  }
  for (const double mark : gap_marks_) {
    std::ranges::replace_if(
        stored,
        [&, near = slack(mark)](double value) {
          return std::abs(as_unsigned(value) - as_unsigned(mark)) <= near;
        },
        static_cast<double>(NAN));
  }
  for (double& value : stored) {
    const double number = as_unsigned(value);
    value = number * scale_ + offset_;
    if (!stored_range_.holds(number) || !unpacked_range_.holds(value)) {
      value = NAN;
    }
  }
}

}  // namespace swsim
