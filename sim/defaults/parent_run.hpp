// The run of swsim from which another takes a field.
#pragma once

#include "sim/model/settings/settings.hpp"

namespace swsim {

struct ParentRun {
  std::filesystem::path snapshots;
  Settings settings;
};

/// Absent unless the field comes from a file that swsim wrote.
std::optional<ParentRun> run_behind(const OptionalField& spec);

/// That whose snapshots give the outside as time goes on, if any.
std::optional<ParentRun> parent_of(const Settings& nest);

}  // namespace swsim
