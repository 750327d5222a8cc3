#pragma once

#include "sim/io/output/output_reader.hpp"
#include "sim/model/settings/settings.hpp"

namespace swsim {

/// The settings of the run that wrote the file. Absent if other tools have dropped or spoilt its config.
std::optional<Settings> settings_if_readable(const OutputReader& file);

/// Whether the file is of an ensemble whose members differ only in listed values, with nothing random.
bool is_sweep(const OutputReader& file);

}  // namespace swsim
