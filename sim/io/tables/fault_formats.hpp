#pragma once

#include "sim/core/table_format.hpp"

namespace swsim {

/// The layouts of published slip models: the USGS's .param, SRCMOD's .fsp and NOAA's SIFT.
const std::vector<TableFormat>& fault_formats();

}  // namespace swsim
