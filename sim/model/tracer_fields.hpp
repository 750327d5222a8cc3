// The FIELDs of the tracers, which the input table cannot list, since users name them.
#pragma once

#include "sim/model/settings/settings.hpp"

namespace swsim {

struct TracerField {
  std::string key;  ///< by which OceanInputs gives it
  FieldUse use;
  FieldUnit unit;
  int layer;
  const FieldSpec* spec;
};

/// As "tracers.dye.source.upper". `layer` is absent for a field of the surface.
std::string tracer_key(const TracerSettings& tracer, std::string_view name,
                       std::optional<std::size_t> layer = {});

/// Those that the config gives.
std::vector<TracerField> tracer_fields(const Settings& settings);

}  // namespace swsim
