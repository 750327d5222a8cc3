#include "sim/fields/derived/earthquakes.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <complex>

#include "sim/model/okada.hpp"

namespace swsim {
namespace {

/// A sphere is laid flat around the fault by the stereographic projection, which keeps bearings.
void add_fault_uplift(const Fault& fault, FaultPoint point, const Grid& grid, Field& uplift_m) {
  const Dislocation dislocation(fault, point);
  const std::complex<double> fault_lat = std::polar(1.0, fault.position.y * radians_per_degree);
  std::vector<std::complex<double>> turns(grid.nx);  // from the fault's meridian
  for (int i = 0; i < grid.nx; ++i) {
    turns[i] = std::polar(1.0, (grid.x_centre(i) - fault.position.x) * radians_per_degree);
  }
  tbb::parallel_for(0, grid.ny, [&](int j) {
    const std::complex<double> lat = std::polar(1.0, grid.y_centre(j) * radians_per_degree);
    for (int i = 0; i < grid.nx; ++i) {
      Position offset_m{grid.x_centre(i) - fault.position.x, grid.y_centre(j) - fault.position.y};
      if (grid.spherical) {
        const std::complex<double> up_and_north =
            std::complex(lat.real() * turns[i].real(), lat.imag()) * std::conj(fault_lat);
        if (up_and_north.real() < -0.99) {  // the antipode has no bearing
          continue;
        }
        const double scale_m = 2 * earth_radius_m / (1 + up_and_north.real());
        offset_m = {scale_m * lat.real() * turns[i].imag(), scale_m * up_and_north.imag()};
      }
      uplift_m[grid.index(i, j)] += dislocation.uplift_m(offset_m.x, offset_m.y);
    }
  });
}

void report_on_earthquake(const EarthquakeSettings& earthquake, const Field& uplift_m, Reporter& reporter) {
  constexpr double rigidity_pa = 4e10;
  constexpr double likely_strain = 1e-2;  // real ones are a hundredth of this
  double moment_n_m = 0;
  bool strained = false;
  for (const Fault& fault : earthquake.faults) {
    moment_n_m += rigidity_pa * fault.length_m * fault.width_m * std::abs(fault.slip_m);
    strained = strained || std::abs(fault.slip_m) > likely_strain * std::min(fault.length_m, fault.width_m);
  }
  const auto [lowest_m, highest_m] = std::ranges::minmax(uplift_m);
  reporter.note(
      fmt::format("earthquake: magnitude {:.1f} at a rigidity of {:g} GPa; the faults move the bed by {:.3g} "
                  "m to {:.3g} m",
                  (std::log10(moment_n_m) - 9.1) / 1.5, rigidity_pa / 1e9, lowest_m, highest_m));
  if (earthquake.had_rupture_times) {
    reporter.note("earthquake.faults: the file's rupture times are ignored, since all faults slip at once");
  }
  if (strained) {
    reporter.warn(
        "earthquake.faults: a slip is over 1% of its fault's size. A bare number is in metres, so check "
        "whether the sizes "
        "are kilometres or the slips centimetres");
  } else if (constexpr double negligible_m = 0.01; std::max(-lowest_m, highest_m) < negligible_m) {
    reporter.warn(
        "earthquake.faults: no cell moves by as much as 1 cm. Check that the faults lie in the grid, and "
        "their units");
  }
}

}  // namespace

SharedField Earthquakes::uplift_m(EarthquakeSettings earthquake) {
  earthquake.slip_factor = 1;
  return uplifts_.get(earthquake, [&] {
    Field uplift(grid_.cell_count());
    for (const Fault& fault : earthquake.faults) {
      add_fault_uplift(fault, earthquake.point, grid_, uplift);
    }
    report_on_earthquake(earthquake, uplift, reporter_);
    return std::make_shared<const Field>(std::move(uplift));
  });
}

SharedBed Earthquakes::moved_bed(const SharedBed& bed, const Settings& settings) {
  if (!settings.earthquake) {
    return bed;
  }
  const SharedField uplift = uplift_m(*settings.earthquake);
  const double factor = settings.earthquake->slip_factor;
  return beds_.get({bed, uplift, factor}, [&] {
    Bed moved = *bed;
    if (bed->subgrid) {
      Field lift_m = *uplift;
      std::ranges::for_each(lift_m, [&](double& of_cell_m) { of_cell_m *= factor; });
      const auto lifted = std::make_shared<Subgrid>(*bed->subgrid);
      lifted->lift(lift_m, grid_);
      moved.subgrid = lifted;
    }
    for (std::size_t cell = 0; cell < moved.depth_m.size(); ++cell) {
      double& depth_m = moved.depth_m[cell];
      const auto shape = moved.subgrid ? moved.subgrid->cell(grid_.cell_at(cell)) : std::nullopt;
      const double lifted_m = shape ? shape->depth_m() : depth_m - factor * (*uplift)[cell];
      if (settings.physics.wet_dry) {
        depth_m = lifted_m;
        moved.wet[cell] = bed->is_wet(cell) && depth_m > 0;
      } else if (bed->is_wet(cell)) {  // a fixed coast cannot let a shoal rise out of the sea
        depth_m = std::max({lifted_m, depth_m / 2, settings.bathymetry.min_depth_m});
      }
    }
    return std::make_shared<const Bed>(std::move(moved));
  });
}

SharedSource Earthquakes::lifted_water(const SharedSource& heights, const Settings& settings) {
  if (!settings.earthquake || !settings.earthquake->lifts_water) {
    return heights;
  }
  Field lifted_m = heights ? *heights->at(0) : Field(grid_.cell_count());
  std::ranges::transform(lifted_m, *uplift_m(*settings.earthquake), lifted_m.begin(),
                         [factor = settings.earthquake->slip_factor](double height, double uplift) {
                           return height + factor * uplift;
                         });
  return std::make_shared<const FieldSource>(std::move(lifted_m));
}

}  // namespace swsim
