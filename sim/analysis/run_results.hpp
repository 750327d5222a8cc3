// The files of one run, or of one ensemble's statistics, found from any of them.
#pragma once

#include "sim/io/output/output_reader.hpp"

namespace swsim {

/// NAME.nc of the folder NAME, however that was spelt.
std::filesystem::path statistics_file_for(const std::filesystem::path& folder);

/// Each file is absent if the run has none such. Statistics hold both snapshots and series.
struct RunResults {
  /// `named` is one of the files, or the folder of an ensemble. Throws InputError.
  explicit RunResults(const std::filesystem::path& named);

  /// One that exists.
  const OutputReader& any() const;
  bool on_sphere() const;
  /// Of the time coordinate of any()'s series.
  const char* time_name() const { return any().has("series_time") ? "series_time" : record_dimension; }

  std::optional<OutputReader> snapshots;
  std::optional<OutputReader> series;
  std::optional<OutputReader> harmonics;
};

}  // namespace swsim
