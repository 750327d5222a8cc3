#include "sim/analysis/assimilate/kalman_update.hpp"

#include <algorithm>

#include "sim/analysis/dense_algebra.hpp"
#include "sim/analysis/station_series.hpp"

namespace swsim {
namespace {

void add_to(Matrix& values, const Matrix& increments) {
  std::ranges::transform(values.values, increments.values, values.values.begin(), std::plus{});
}

}  // namespace

void KalmanUpdate::update_map(Band& band) {
  const ValueTraits traits = traits_of(band.map.name);
  BoundedUpdate::Ground ground{{}, site_.ground.dry_thickness_m};
  if (traits.surface_height) {
    const auto heights_m = std::span(site_.ground.heights_m).subspan(band.first_cell(), band.samples.columns);
    ground.heights_m.assign(heights_m.begin(), heights_m.end());
  }
  BoundedUpdate update(band.samples, traits, ground, inflation_);
  if (const int spacing = weights_.node_spacing_cells(); spacing == 0) {
    add_to(band.samples, product_.multiply(weights_.global(), update.anomalies()));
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
  const Matrix weights = weights_.at_node(node);
  if (weights.rows == 0) {
    return;
  }
  // A small product is done sooner than it is sent to the device.
  const bool is_small = nearby.values.size() * nearby.rows < 2'000'000;
  const Matrix increments =
      is_small ? matrix_product(transposed(weights), nearby) : product_.multiply(weights, nearby);
  for (std::size_t member = 0; member < nearby.rows; ++member) {
    for (std::size_t n = 0; n < shares.size(); ++n) {
      band.samples(member, shares[n].first) += increments(member, n);
    }
  }
}

void KalmanUpdate::update_series(const FileVariable& variable, Matrix& values) {
  if (variable.dimensions.back() != "station") {
    // A total that is never negative, such as an energy or an area, stays so.
    const bool non_negative = std::ranges::none_of(values.values, [](double value) { return value < 0; });
    BoundedUpdate update(values, {.non_negative = non_negative}, {}, inflation_);
    add_to(values, matrix_product(transposed(weights_.global()), update.anomalies()));
    update.finish();
    return;
  }
  const std::size_t count = site_.stations.size();
  const ValueTraits traits = traits_of(variable.name.substr(std::string_view("station_").size()));
  for (std::size_t station = 0; station < count; ++station) {
    Matrix series = series_of_station(values, station, count);
    BoundedUpdate update(
        series, traits,
        {std::vector(series.columns, site_.station_ground_m[station]), site_.ground.dry_thickness_m},
        inflation_);
    if (const Matrix weights = weights_.at(site_.stations[station]); weights.rows > 0) {
      add_to(series, matrix_product(transposed(weights), update.anomalies()));
    }
    update.finish();
    for (std::size_t n = 0; n < series.values.size(); ++n) {
      values.values[n * count + station] = series.values[n];
    }
  }
}

void KalmanUpdate::update_parameter(const std::string& key, std::vector<double>& values) {
  Matrix column(values.size(), 1);
  column.values = values;
  const BoundedUpdate update(column, {}, {}, inflation_);
  add_to(column, matrix_product(transposed(weights_.global()), update.anomalies()));
  parameters_[key] = {Estimate::of(values), Estimate::of(column.values)};
  values = column.values;
}

}  // namespace swsim
