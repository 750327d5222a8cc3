#include "sim/io/input/packing.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>

#include "sim/io/input/attributes.hpp"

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
  return packing;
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
  for (const double mark : gap_marks_) {
    std::ranges::replace_if(
        stored, [mark, near = slack(mark)](double value) { return std::abs(value - mark) <= near; },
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
