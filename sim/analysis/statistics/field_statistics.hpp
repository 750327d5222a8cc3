// The maps of a statistics file, from the samples of each cell.
#pragma once

#include "sim/analysis/statistics/statistic_maps.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {

/// The axes, the bed, and the statistics of each map in `members`, the layout of the members' files. It has
/// no global attributes.
FileLayout field_statistics_layout(const FileLayout& members, const Settings& settings);

/// Record by record, at the times that are the values of the time axis. The bed comes first.
std::vector<MapId> maps_of(const FileLayout& members);

/// Fills the maps of that layout.
class FieldStatistics {
 public:
  FieldStatistics(const FileLayout& members, const Settings& settings, OutputWriter& file);

  /// Whether a variable of the members has any statistics.
  bool wants(const std::string& name) const { return variables_.contains(name); }
  std::vector<MapId> wanted_maps() const;

  /// By cell, once the bed's rows are written.
  const Field& ground_m() const { return ground_m_; }

  /// For each cell of some rows in turn, it clears the sample, adds the members to it, and calls `visit`.
  /// Several threads call it at once.
  using Sampler =
      std::function<void(RecordRange rows, CellSample& sample, const std::function<void()>& visit)>;
  /// Writes the statistics of a band, whose own samples are not used. The bed must precede the other maps in
  /// the same rows.
  void write(const Band& band, std::size_t member_count, const Sampler& sampler);

 private:
  struct Variable {
    std::vector<StatisticMap> maps;
    SampleKind kind;
    std::map<std::optional<std::size_t>, std::size_t> blank_rows{};  ///< by record
  };

  void write_results(const Band& band, const std::vector<Matrix>& results, bool is_blank);

  const FileLayout& members_;
  OutputWriter& file_;
  std::map<std::string, Variable> variables_;
  bool may_dry_;
  Field ground_m_;  ///< the highest of the members'
};

}  // namespace swsim
