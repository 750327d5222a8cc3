#pragma once

#include <optional>

#include "sim/core/reporter.hpp"
#include "sim/model/member.hpp"

namespace swsim {

/// What a run tells the user about the ocean that it understood.
struct OceanSurvey {
  std::size_t wet_cells = 0;
  std::size_t two_layer_cells = 0;
  std::size_t deepened_cells = 0;
  int middle_row = 0;       ///< of the water; f and beta are taken there
  double beta_per_m_s = 0;  ///< the size of df/dy
  double max_depth_m = 0;
  double surface_wave_speed_m_s = 0;           ///< in the deepest cell
  double internal_wave_speed_m_s = 0;          ///< likewise; 0 with no lower layer
  std::optional<double> deformation_radius_m;  ///< internal; absent without rotation or a lower layer
};

/// Also warns of set-ups that run but mislead.
OceanSurvey survey_ocean(const Member& member, const Grid& grid, Reporter& reporter);

}  // namespace swsim
