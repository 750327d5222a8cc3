// The method of snapshots (Sirovich 1987): the eigenvectors of the small samples x samples covariance are the
// coefficients, and the samples combined by them are the patterns. So the maps need never be in memory
// together.
#include "sim/analysis/eof/eof.hpp"

#include <algorithm>
#include <cmath>

#include "sim/analysis/dense_algebra.hpp"

namespace swsim {
namespace {

/// Leaves departures from the mean, which it returns. A column with a gap becomes zero, and its mean is NaN.
std::vector<double> centre_whole_columns(Matrix& samples) {
  std::vector<double> means = column_means(samples);
  for (std::size_t row = 0; row < samples.rows; ++row) {
    for (std::size_t column = 0; column < samples.columns; ++column) {
      samples(row, column) = std::isfinite(means[column]) ? samples(row, column) - means[column] : 0;
    }
  }
  return means;
}

Matrix weighted_covariance(const BandSource& source, const std::vector<double>& row_areas,
                           ProductSum& product) {
  source([&](Band& band) {
    Matrix& samples = band.samples;
    centre_whole_columns(samples);
    // The kernel sums over rows, so cells become rows. A bounded piece at a time bounds its scratch memory
    // too.
    const std::size_t piece =
        std::clamp<std::size_t>((std::size_t{1} << 34) / (samples.rows * samples.rows), 1024, 1 << 16);
    for (std::size_t first = 0; first < samples.columns; first += piece) {
      Matrix by_cell(std::min(piece, samples.columns - first), samples.rows);
      for (std::size_t cell = 0; cell < by_cell.rows; ++cell) {
        const double weight = std::sqrt(row_areas.at(band.rows.first + (first + cell) / band.width));
        for (std::size_t sample = 0; sample < samples.rows; ++sample) {
          by_cell(cell, sample) = weight * samples(sample, first + cell);
        }
      }
      product.add_square(product.upload(by_cell));
    }
  });
  return product.take();
}

/// An eigenvector's sign is arbitrary, so a rule makes results repeatable.
void make_largest_value_positive(Eofs& eofs) {
  for (std::size_t mode = 0; mode < eofs.patterns.rows; ++mode) {
    const auto pattern = eofs.patterns.row(mode);
    if (std::ranges::max(pattern, {}, [](double value) { return std::isnan(value) ? 0 : std::abs(value); }) <
        0) {
      std::ranges::transform(pattern, pattern.begin(), std::negate{});
      for (std::size_t sample = 0; sample < eofs.coefficients.rows; ++sample) {
        eofs.coefficients(sample, mode) *= -1;
      }
    }
  }
}

}  // namespace

Eofs find_eofs(const BandSource& source, const std::vector<double>& row_areas, std::size_t modes,
               ProductSum& product) {
  const Matrix covariance = weighted_covariance(source, row_areas, product);
  const std::size_t samples = covariance.rows;
  double total = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    total += covariance(sample, sample);
  }
  if (!(total > 0) || !std::isfinite(total)) {
    throw InputError("the maps do not differ in any cell where all have a value, so they have no EOFs");
  }

  const EigenPairs pairs = eigenpairs_of_symmetric(covariance);
  modes = std::min(modes, samples - 1);
  Eofs eofs{{}, {}, Matrix(samples, modes), {}};
  Matrix weights(samples, modes);
  const double scale = std::sqrt(samples - 1.0);
  for (std::size_t mode = 0; mode < modes; ++mode) {
    eofs.explained_variance.push_back(std::max(pairs.values[mode], 0.0) / total);
    for (std::size_t sample = 0; sample < samples; ++sample) {
      eofs.coefficients(sample, mode) = pairs.vectors(mode, sample) * scale;
      weights(sample, mode) = pairs.vectors(mode, sample) / scale;
    }
  }

  source([&](Band& band) {
    if (band.rows.first == 0) {
      eofs.patterns = Matrix(modes, band.map_cells());
    }
    const std::vector<double> means = centre_whole_columns(band.samples);
    eofs.mean.insert(eofs.mean.end(), means.begin(), means.end());
    const Matrix patterns = product.multiply(weights, band.samples);
    for (std::size_t mode = 0; mode < modes; ++mode) {
      std::ranges::transform(patterns.row(mode), means, &eofs.patterns(mode, band.first_cell()),
                             [](double value, double mean) { return std::isfinite(mean) ? value : NAN; });
    }
  });
  make_largest_value_positive(eofs);
  return eofs;
}

}  // namespace swsim
