#include "sim/checks/survey.hpp"

#include <algorithm>
#include <cmath>

#include "sim/checks/cyclone_warnings.hpp"
#include "sim/checks/forcing_warnings.hpp"
#include "sim/checks/nest_warnings.hpp"
#include "sim/checks/setup_warnings.hpp"

#include "sim/model/layers.hpp"

namespace swsim {
namespace {

/// c/f, or near the equator the smaller radius that beta sets.
std::optional<double> deformation_radius_m(const OceanSurvey& survey, const Grid& grid) {
  const double speed_m_s = survey.internal_wave_speed_m_s;
  const double rate_per_s = std::max(std::abs(grid.coriolis_per_s(survey.middle_row)),
                                     std::sqrt(2 * speed_m_s * survey.beta_per_m_s));
  return speed_m_s > 0 && rate_per_s > 0 ? std::optional(speed_m_s / rate_per_s) : std::nullopt;
}

}  // namespace

OceanSurvey survey_ocean(const Member& member, const Grid& grid, Reporter& reporter) {
  const SharedBed bed = member.inputs->bed();
  OceanSurvey survey;
  double sum_of_rows = 0;
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      if (bed->is_wet(grid.index(i, j))) {
        const double depth_m = bed->depth_m[grid.index(i, j)];
        ++survey.wet_cells;
        survey.two_layer_cells += rest_thickness_m(depth_m, member.settings.layers)[1] > 0 ? 1 : 0;
        survey.max_depth_m = std::max(survey.max_depth_m, depth_m);
        sum_of_rows += j;
      }
    }
  }
  survey.middle_row =
      survey.wet_cells > 0 ? static_cast<int>(std::lround(sum_of_rows / survey.wet_cells)) : grid.ny / 2;
  survey.beta_per_m_s = std::abs(grid.coriolis_at(grid.y_face(survey.middle_row + 1)) -
                                 grid.coriolis_at(grid.y_face(survey.middle_row))) /
                        grid.dy_m();
  survey.deepened_cells = bed->deepened_cells;
  survey.surface_wave_speed_m_s = std::sqrt(wave_gravity_m_s2(member.settings) * survey.max_depth_m);
  survey.internal_wave_speed_m_s = internal_wave_speed_m_s(survey.max_depth_m, member.settings);
  survey.deformation_radius_m = deformation_radius_m(survey, grid);
  for (const auto& warnings :
       {setup_warnings(member, grid, survey), forcing_warnings(member), nest_warnings(member, survey)}) {
    for (const std::string& warning : warnings) {
      reporter.warn(warning);
    }
  }
  report_on_cyclone(member.settings, grid, reporter);
  return survey;
}

}  // namespace swsim
