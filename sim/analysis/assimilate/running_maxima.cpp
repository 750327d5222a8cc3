#include "sim/analysis/assimilate/running_maxima.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace swsim {
namespace {

/// A gap among the peaks is filled if `fills_gaps`, and a floor of NaN is no floor.
void raise_to(Matrix& peaks, const Matrix& values, bool fills_gaps, const auto& floor_of) {
  for (std::size_t n = 0; n < peaks.values.size(); ++n) {
    if (double& peak = peaks.values[n]; fills_gaps || !std::isnan(peak)) {
      peak = std::fmax(peak, floor_of(values.values[n], n % peaks.columns));
    }
  }
}

}  // namespace

RunningMaxima::RunningMaxima(GroundRange ground, std::vector<double> series_times_s,
                             std::vector<StationSurface> stations)
    : ground_(std::move(ground)),
      series_times_s_(std::move(series_times_s)),
      station_peaks_(std::move(stations)) {
  for (auto& [cell, heights_m] : station_peaks_) {
    for (std::size_t member = 0; member < heights_m.rows; ++member) {
      const auto row = heights_m.row(member);
      std::partial_sum(row.begin(), row.end(), row.begin(),
                       [](double a, double b) { return std::fmax(a, b); });
    }
  }
}

void RunningMaxima::raise_to_stations(Band& peaks, double time_s) const {
  const auto times = std::ranges::upper_bound(series_times_s_, time_s) - series_times_s_.begin();
  for (const auto& [cell, heights_m] : station_peaks_) {
    if (times == 0 || cell < peaks.first_cell() || cell >= peaks.first_cell() + peaks.samples.columns) {
      continue;
    }
    for (std::size_t member = 0; member < heights_m.rows; ++member) {
      double& peak_m = peaks.samples(member, cell - peaks.first_cell());
      peak_m = std::fmax(peak_m, heights_m(member, times - 1));
    }
  }
}

void RunningMaxima::raise(std::span<Band> bands, std::optional<double> time_s) {
  const auto band_of = [&](std::string_view name) {
    const auto found = std::ranges::find(
        bands, name, [](const Band& band) -> auto& { return band.map.name; });
    return found == bands.end() ? nullptr : &*found;
  };
  const auto bound = [&](std::string_view maximum, std::string_view source, const auto& floor_of) {
    if (Band* peaks = band_of(maximum), *values = band_of(source); peaks != nullptr && values != nullptr) {
      // A gap in the flood depth is ground that began wet. In the others it is ground that has not been wet.
      raise_to(peaks->samples, values->samples, maximum != "flood_depth_max", floor_of);
    }
  };
  const std::size_t first = bands.front().first_cell();
  const auto same = [](double value, std::size_t) { return value; };
  const auto magnitude = [](double value, std::size_t) { return std::abs(value); };
  const auto as_surface = [&](double depth_m, std::size_t column) {
    return depth_m > 0 ? ground_.lowest_m[first + column] + depth_m : NAN;
  };
  const auto as_depth = [&](double surface_m, std::size_t column) {
    return surface_m - ground_.highest_m[first + column];
  };
  if (Band* const peaks = band_of("eta1_max"); peaks != nullptr && time_s) {
    raise_to_stations(*peaks, *time_s);
  }
  bound("eta1_max", "eta1", same);
  bound("eta1_max", "water_depth", as_surface);
  bound("flood_depth_max", "water_depth", same);
  bound("flood_depth_max", "eta1", as_depth);
  bound("flood_depth_max", "eta1_max", as_depth);
  bound("speed1_max", "speed1", same);
  bound("speed1_max", "u1", magnitude);
  bound("speed1_max", "v1", magnitude);

  for (const char* const name : {"eta1_max", "flood_depth_max", "speed1_max", "drifter_passage"}) {
    if (Band* const peaks = band_of(name); peaks != nullptr) {
      if (peaks->map.record > 0U) {
        raise_to(peaks->samples, previous_.at(name), true, same);
      }
      previous_[name] = peaks->samples;
    }
  }
}

}  // namespace swsim
