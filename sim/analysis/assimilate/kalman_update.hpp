// Applies the filter's weights to the members' maps, series and varied keys, on their way into statistics.
#pragma once

#include "sim/analysis/assimilate/bounded_update.hpp"
#include "sim/analysis/assimilate/local_weights.hpp"
#include "sim/analysis/assimilate/running_maxima.hpp"
#include "sim/analysis/device_product.hpp"
#include "sim/analysis/estimate.hpp"
#include "sim/analysis/statistics/member_update.hpp"

namespace swsim {

/// What the update needs to know of the sea.
struct UpdateSite {
  GroundRange ground;
  std::optional<double> dry_thickness_m;  ///< absent where cells cannot dry
  Grid grid;
  std::vector<CellIndex> stations{};
  std::vector<double> station_ground_m{};
};

class KalmanUpdate : public MemberUpdate {
 public:
  KalmanUpdate(const MemberInventory& inventory, LocalWeights weights, double inflation, UpdateSite site,
               ProductSum& product, FileAttributes attributes);

  void update_maps(std::span<Band> bands, std::optional<double> time_s) override;
  void update_series(const FileVariable& variable, Matrix& values) override;
  void update_parameter(const std::string& key, std::vector<double>& values) override;
  FileAttributes attributes() const override { return attributes_; }

  /// Of each varied key, before and after its update.
  const std::map<std::string, std::pair<Estimate, Estimate>>& parameters() const { return parameters_; }

 private:
  std::vector<StationSurface> updated_surfaces(const MemberInventory& inventory);
  void update_at_station(const std::string& variable, std::size_t station, Matrix& series);
  void update_map(Band& band, const ValueTraits& traits);
  void update_tide(Band& amplitude, Band& phase);
  Matrix increments(const EnsembleTransform& transform, const Matrix& anomalies);
  void add_increments_around(CellIndex node, const Matrix& anomalies, Band& band);

  LocalWeights weights_;
  double inflation_;
  UpdateSite site_;
  ProductSum& product_;
  FileAttributes attributes_;
  std::map<std::string, std::pair<Estimate, Estimate>> parameters_;
  RunningMaxima maxima_;  ///< last, since making it uses the others
};

}  // namespace swsim
