// What a run's files are called, and whether they may be written.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

namespace swsim {

struct OutputPaths {
  /// NAME.nc gives NAME.diag.nc and NAME.checkpoint.nc.
  explicit OutputPaths(const std::filesystem::path& snapshot_file);

  std::array<std::filesystem::path, 3> all() const { return {snapshots, series, checkpoint}; }
  std::optional<std::filesystem::path> first_existing() const;

  std::filesystem::path snapshots;
  std::filesystem::path series;
  std::filesystem::path checkpoint;
};

/// NAME of NAME.nc.
std::filesystem::path output_stem(std::filesystem::path snapshot_file);

/// Throws InputError if one of the files is an input under any name, or cannot be created or replaced.
void require_writable(const OutputPaths& paths, const std::vector<std::filesystem::path>& inputs);

/// The folder of `file`, or the nearest above it that exists.
std::filesystem::path nearest_existing_folder(const std::filesystem::path& file);

}  // namespace swsim
