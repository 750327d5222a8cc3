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

/// A forecast is valid at its start, which CF calls the reference time, plus its lead.
bool is_forecast_start(const netCDF::NcVar& variable);
bool is_forecast_lead(const netCDF::NcVar& variable);

/// Whether a dimension counts the members of an ensemble. `coordinate` may be null.
bool is_ensemble_axis(const std::string& name, const netCDF::NcVar& coordinate);

inline bool is_geographic(AxisEvidence evidence) { return evidence >= AxisEvidence::geographic_name; }

}  // namespace swsim
