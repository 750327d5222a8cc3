#include "sim/analysis/assimilate/kalman_update.hpp"

#include <algorithm>

#include "sim/analysis/compare/skill.hpp"
#include "sim/analysis/station_series.hpp"
#include "sim/analysis/statistics/member_series.hpp"
#include "sim/analysis/statistics/statistic_maps.hpp"

namespace swsim {
namespace {

void add_to(Matrix& values, const Matrix& increments) {
  std::ranges::transform(values.values, increments.values, values.values.begin(), std::plus{});
}

}  // namespace

KalmanUpdate::KalmanUpdate(const MemberInventory& inventory, LocalWeights weights, double inflation,
                           UpdateSite site, ProductSum& product, FileAttributes attributes)
    : weights_(std::move(weights)),
      inflation_(inflation),
      site_(std::move(site)),
      product_(product),
      attributes_(std::move(attributes)),
      maxima_(site_.ground, inventory.series_times.times_s(), updated_surfaces(inventory)) {}

std::vector<StationSurface> KalmanUpdate::updated_surfaces(const MemberInventory& inventory) {
  const Matrix heights_m = read_member_series(inventory, station_heights_name);
  std::vector<StationSurface> surfaces;
  for (const auto [i, j] : site_.stations) {
    const std::size_t station = surfaces.size();
    surfaces.push_back(
        {site_.grid.index(i, j), series_of_station(heights_m, station, site_.stations.size())});
    update_at_station("eta1", station, surfaces.back().heights_m);
  }
  return surfaces;
}

void KalmanUpdate::update_maps(std::span<Band> bands, std::optional<double> time_s) {
  if (bands.front().rows.first > 0 && !bands.front().map.record) {
    weights_.forget_if_full();
  }
  for (Band& band : bands) {
    const std::string& name = band.map.name;
    ValueTraits traits = traits_of(name);
    traits.non_negative = traits.non_negative || name.starts_with("eke");
    if (traits.phase) {
      const std::string wanted = name.substr(0, name.rfind('_')) + "_amplitude";
      const auto amplitude = std::ranges::find(bands, wanted, [](const Band& one) { return one.map.name; });
      if (amplitude == bands.end()) {
        throw InputError("the members have {} but no {}", name, wanted);
      }
      update_tide(*amplitude, band);
    } else if (!is_bed(name) && !name.ends_with("_amplitude")) {
      update_map(band, traits);
    }
    if (name.starts_with("drifter_")) {  // these are shares
      std::ranges::replace_if(
          band.samples.values, [](double share) { return share > 1; }, 1);
    }
  }
  maxima_.raise(bands, time_s);
}

// A tide is linear in its cosine and sine parts, and not in its amplitude and phase.
void KalmanUpdate::update_tide(Band& amplitude, Band& phase) {
  auto& first = amplitude.samples.values;
  auto& second = phase.samples.values;
  for (std::size_t n = 0; n < first.size(); ++n) {
    const double angle = second[n] * radians_per_degree;
    second[n] = first[n] * std::sin(angle);
    first[n] *= std::cos(angle);
  }
  update_map(amplitude, {});
  update_map(phase, {});
  for (std::size_t n = 0; n < first.size(); ++n) {
    const std::complex tide(first[n], second[n]);
    first[n] = std::abs(tide);
    second[n] = phase_deg(tide);
  }
}

Matrix KalmanUpdate::increments(const EnsembleTransform& transform, const Matrix& anomalies) {
  // A small product is done sooner than it is sent to the device.
  if (transform.size() * anomalies.columns < 2'000'000) {
    return transform.increments(anomalies);
  }
  return transform.increments(anomalies,
                              [&](const Matrix& v, const Matrix& a) { return product_.multiply(v, a); });
}

void KalmanUpdate::update_map(Band& band, const ValueTraits& traits) {
  BoundedUpdate::Ground ground{
      {}, site_.dry_thickness_m, site_.dry_thickness_m ? when_dry(band.map.name) : WhenDry::absent};
  if (traits.surface_height) {
    const auto heights_m = std::span(site_.ground.lowest_m).subspan(band.first_cell(), band.samples.columns);
    ground.heights_m.assign(heights_m.begin(), heights_m.end());
  }
  BoundedUpdate update(band.samples, traits, ground, inflation_);
  if (const int spacing = weights_.node_spacing_cells(); spacing == 0) {
    add_to(band.samples, increments(weights_.global(), update.anomalies()));
  } else {
    const int first_row = static_cast<int>(band.rows.first);
    for (int j = first_row / spacing * spacing;
         j < first_row + static_cast<int>(band.rows.count) + spacing - 1; j += spacing) {
      for (int i = 0; i < static_cast<int>(band.width) + spacing - 1; i += spacing) {
        add_increments_around({i, j}, update.anomalies(), band);
      }
    }
  }
  update.finish();
}

// A node's share in a cell falls linearly to zero at the next node, so the shares of the four around it sum
// to 1.
void KalmanUpdate::add_increments_around(CellIndex node, const Matrix& anomalies, Band& band) {
  const int spacing = weights_.node_spacing_cells();
  const int first_row = static_cast<int>(band.rows.first);
  std::vector<std::pair<std::size_t, double>> shares;  // by column of the band
  for (int j = std::max(node.j - spacing + 1, first_row);
       j < std::min<int>(node.j + spacing, first_row + band.rows.count); ++j) {
    for (int i = std::max(node.i - spacing + 1, 0); i < std::min<int>(node.i + spacing, band.width); ++i) {
      const auto share = [spacing](int apart) { return 1 - std::abs(apart) / static_cast<double>(spacing); };
      shares.emplace_back((j - first_row) * band.width + i, share(i - node.i) * share(j - node.j));
    }
  }
  Matrix nearby(anomalies.rows, shares.size());
  for (std::size_t member = 0; member < nearby.rows; ++member) {
    std::ranges::transform(shares, nearby.row(member).begin(),
                           [&](const auto& cell) { return cell.second * anomalies(member, cell.first); });
  }
  if (std::ranges::all_of(nearby.values, [](double value) { return value == 0; })) {
    return;  // land
  }
  const Matrix gains = increments(weights_.at(node), nearby);
  for (std::size_t member = 0; member < nearby.rows; ++member) {
    for (std::size_t n = 0; n < shares.size(); ++n) {
      band.samples(member, shares[n].first) += gains(member, n);
    }
  }
}

void KalmanUpdate::update_at_station(const std::string& variable, std::size_t station, Matrix& series) {
  BoundedUpdate update(series, traits_of(variable),
                       {std::vector(series.columns, site_.station_ground_m[station]), site_.dry_thickness_m,
                        site_.dry_thickness_m ? when_dry(variable) : WhenDry::absent},
                       inflation_);
  add_to(series, weights_.at(site_.stations[station]).increments(update.anomalies()));
  update.finish();
}

void KalmanUpdate::update_series(const FileVariable& variable, Matrix& values) {
  if (variable.dimensions.back() != "station") {
    // A total that is never negative, such as an energy or an area, stays so.
    const bool non_negative = std::ranges::none_of(values.values, [](double value) { return value < 0; });
    BoundedUpdate update(values, {.non_negative = non_negative}, {}, inflation_);
    add_to(values, weights_.global().increments(update.anomalies()));
    update.finish();
    return;
  }
  const std::size_t count = site_.stations.size();
  for (std::size_t station = 0; station < count; ++station) {
    Matrix series = series_of_station(values, station, count);
    update_at_station(variable.name.substr(std::string_view("station_").size()), station, series);
    for (std::size_t n = 0; n < series.values.size(); ++n) {
      values.values[n * count + station] = series.values[n];
    }
  }
}

void KalmanUpdate::update_parameter(const std::string& key, std::vector<double>& values) {
  Matrix column(values.size(), 1);
  column.values = values;
  const BoundedUpdate update(column, {}, {}, inflation_);
  add_to(column, weights_.global().increments(update.anomalies()));
  parameters_[key] = {Estimate::of(values), Estimate::of(column.values)};
  values = column.values;
}

}  // namespace swsim
