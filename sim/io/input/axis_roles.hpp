// Recognising coordinates, by their attributes first and their names second.
#pragma once

#include <string>

#include "sim/io/netcdf_access.hpp"

namespace swsim {

enum class AxisRole { x, y, time };

/// Why a variable or dimension is thought to play a role, from the weakest reason to the strongest.
enum class AxisEvidence { none, plain_name, plain_attribute, geographic_name, geographic_attribute };

AxisEvidence evidence_in_name(const std::string& name, AxisRole role);
AxisEvidence evidence_for(const netCDF::NcVar& variable, AxisRole role);

inline bool is_geographic(AxisEvidence evidence) { return evidence >= AxisEvidence::geographic_name; }

}  // namespace swsim
