// The method of snapshots (Sirovich 1987): the eigenvectors of the small samples x samples covariance are the
// coefficients, and the samples combined by them are the patterns. So the maps need never be in memory
// together.
#include "sim/analysis/eof/eof.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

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

/// The samples x samples covariance, weighted by area. With fewer cells than samples it is never formed,
/// since the maps themselves are smaller.
class Covariance {
 public:
  Covariance(const BandSource& source, const std::vector<double>& row_areas, ProductSum& product) {
    source([&](Band& band) {
      centre_whole_columns(band.samples);
      const std::size_t samples = matrix_.columns = band.samples.rows;
      holds_maps_ = band.map_cells() < samples;
      // The kernel's scratch memory grows with the cells that it sums at once.
      const std::size_t piece =
          std::clamp<std::size_t>((std::size_t{1} << 34) / (samples * samples), 1024, 1 << 16);
      for (std::size_t first = 0; first < band.samples.columns; first += piece) {
        const Matrix cells =
            weighted_cells(band, {first, std::min(piece, band.samples.columns - first)}, row_areas);
        trace_ = std::inner_product(cells.values.begin(), cells.values.end(), cells.values.begin(), trace_);
        if (holds_maps_) {
          matrix_.values.insert(matrix_.values.end(), cells.values.begin(), cells.values.end());
          matrix_.rows += cells.rows;
        } else {
          product.add_square(product.upload(cells));
        }
      }
    });
    if (!holds_maps_) {
      matrix_ = product.take();
    }
  }

  std::size_t samples() const { return matrix_.columns; }
  double trace() const { return trace_; }
  Matrix times(const Matrix& column) const {
    const Matrix image = matrix_product(matrix_, column);
    return holds_maps_ ? transposed_product(matrix_, image) : image;
  }

 private:
  /// With a row for each cell, since the kernel sums over rows.
  static Matrix weighted_cells(const Band& band, RecordRange cells, const std::vector<double>& row_areas) {
    Matrix by_cell(cells.count, band.samples.rows);
    for (std::size_t n = 0; n < cells.count; ++n) {
      const double weight = std::sqrt(row_areas.at(band.rows.first + (cells.first + n) / band.width));
      for (std::size_t sample = 0; sample < by_cell.columns; ++sample) {
        by_cell(n, sample) = weight * band.samples(sample, cells.first + n);
      }
    }
    return by_cell;
  }

  Matrix matrix_;  ///< the covariance, or the weighted maps with a row for each cell
  bool holds_maps_ = false;
  double trace_ = 0;
};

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
  const Covariance covariance(source, row_areas, product);
  const std::size_t samples = covariance.samples();
  const double total = covariance.trace();
  if (!(total > 0) || !std::isfinite(total)) {
    throw InputError("the maps do not differ in any cell where all have a value, so they have no EOFs");
  }

  modes = std::min(modes, samples - 1);
  const EigenPairs pairs =
      leading_eigenpairs([&](const Matrix& column) { return covariance.times(column); }, samples, modes);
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
