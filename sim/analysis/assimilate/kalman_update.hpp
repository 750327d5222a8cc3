// Applies the filter's weights to the members' maps, series and varied keys, on their way into statistics.
#pragma once

#include "sim/analysis/assimilate/bounded_update.hpp"
#include "sim/analysis/assimilate/local_weights.hpp"
#include "sim/analysis/device_product.hpp"
#include "sim/analysis/estimate.hpp"
#include "sim/analysis/statistics/member_update.hpp"

namespace swsim {

/// What the update needs to know of the sea.
struct UpdateSite {
  BoundedUpdate::Ground ground;  ///< of each cell
  std::vector<Position> stations{};
  std::vector<double> station_ground_m{};
};

class KalmanUpdate : public MemberUpdate {
 public:
  KalmanUpdate(LocalWeights weights, double inflation, UpdateSite site, ProductSum& product,
               FileAttributes attributes)
      : weights_(std::move(weights)),
        inflation_(inflation),
        site_(std::move(site)),
        product_(product),
        attributes_(std::move(attributes)) {}

  void update_map(Band& band) override;
  void update_series(const FileVariable& variable, Matrix& values) override;
  void update_parameter(const std::string& key, std::vector<double>& values) override;
  FileAttributes attributes() const override { return attributes_; }

  /// Of each varied key, before and after its update.
  const std::map<std::string, std::pair<Estimate, Estimate>>& parameters() const { return parameters_; }

 private:
  void add_increments_around(CellIndex node, const Matrix& anomalies, Band& band);

  LocalWeights weights_;
  double inflation_;
  UpdateSite site_;
  ProductSum& product_;
  FileAttributes attributes_;
  std::map<std::string, std::pair<Estimate, Estimate>> parameters_;
};

}  // namespace swsim
