#pragma once

#include "sim/analysis/statistics/ensemble_part.hpp"
#include "sim/analysis/statistics/statistic_maps.hpp"
#include "sim/observers/member_output.hpp"
#include "sim/observers/record_store.hpp"

namespace swsim {

/// Adds the records of one batch to a new version of a process's part, as they come. Only a few pieces of
/// that are in memory at a time.
class PartStore : public RecordStore {
 public:
  /// `settings` are the ensemble's. `part` has no path if this is its first batch. Writes nothing.
  PartStore(const Settings& settings, OutputBatch members, const Grid& grid, const Timetable& timetable,
            EnsemblePart& part);

  /// Call it before the first record.
  void open();
  bool takes(const OutputStream& stream) const override;
  void write(const OutputStream& stream, const std::vector<Record>& by_slot) override;

  /// Puts the new version in place, and adds the batch to `part`. All its members must have finished.
  void commit();

 private:
  /// What the members would write to one of their files of maps.
  struct MapFile {
    FileLayout layout;
    std::map<std::string, Field> shared_values{};
  };

  void open_batch_file();
  void add_series(const std::vector<Record>& by_slot);
  void add_maps(const std::string& suffix, const std::vector<const Record*>& by_slot);
  /// `maps` has one of each member.
  void add_map(const std::string& suffix, const Band& whole, const SampleKind& kind,
               const std::vector<ValueSpan>& maps);
  void note_station_peaks(const std::vector<Record>& by_slot);

  const Settings& settings_;
  OutputBatch members_;
  const Grid& grid_;
  const Timetable& timetable_;
  EnsemblePart& part_;
  std::filesystem::path path_;
  std::filesystem::path batch_path_;
  std::map<std::string, MapFile> map_files_;  ///< by suffix
  std::optional<BlockReader> earlier_;
  std::optional<BlockWriter> samples_;
  std::optional<OutputWriter> series_;
  std::size_t series_records_ = 0;
  Field station_peaks_m_;  ///< by slot, then by station
};

/// Writes the part of members that all became unstable, so that a resumed run knows of them.
void write_part_without_samples(const EnsemblePart& part);

}  // namespace swsim
