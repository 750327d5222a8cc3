// What a run's files are called, and whether they may be written.
#pragma once

#include <filesystem>
#include <vector>

namespace swsim {

inline constexpr const char* series_suffix = ".diag";
inline constexpr const char* means_suffix = ".mean";
inline constexpr const char* harmonics_suffix = ".harmonics";
inline constexpr const char* drifters_suffix = ".drifters";
inline constexpr const char* checkpoint_suffix = ".checkpoint";

struct OutputPaths {
  /// NAME.nc gives NAME.diag.nc and NAME.checkpoint.nc.
  explicit OutputPaths(std::filesystem::path snapshot_file);

  /// NAME + suffix + .nc; an empty suffix gives the snapshots.
  std::filesystem::path with_suffix(const std::string& suffix) const;

  std::filesystem::path snapshots;
  std::filesystem::path series;
  std::filesystem::path checkpoint;
};

/// NAME of NAME.nc.
std::filesystem::path output_stem(std::filesystem::path snapshot_file);

/// NAME/member_0007.nc, in the folder NAME of an ensemble.
std::filesystem::path member_file(const std::filesystem::path& folder, int number);

/// Throws InputError if one of the files is an input under any name, or cannot be created or replaced.
/// `streams` are the run's files beside the snapshots and the checkpoint.
void require_writable(const OutputPaths& paths, const std::vector<std::filesystem::path>& inputs,
                      std::vector<std::filesystem::path> streams = {});

/// The folder of `file`, or the nearest above it that exists.
std::filesystem::path nearest_existing_folder(const std::filesystem::path& file);

}  // namespace swsim
