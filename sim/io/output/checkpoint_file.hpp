// The file that --resume reads. Every later version must read what this one writes.
#pragma once

#include <filesystem>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// By dotted key.
using ForcingChecksums = std::map<std::string, std::string>;

/// Where a member stands, beside its state on the device.
struct ResumePoint {
  Step step = 0;
  Step last_snapshot = -1;  ///< the step of the newest record; -1 if there is none
  Step last_series_row = -1;
  double first_volume_m3 = 0;
  ForcingChecksums forcing_checksums{};
};

/// What a resumed run keeps of the timing of the first.
struct Cadence {
  double step_s = 0;
  double snapshot_every_s = 0;
  double series_every_s = 0;
};

struct CheckpointHeader {
  std::string config;
  std::string device;
  std::string version;
  Cadence cadence;
  ResumePoint resume_point;
};

/// Writes the file under its staging name. `attributes` include provenance(). At step 0 `state` is null,
/// since the config gives it.
void stage_checkpoint(const std::filesystem::path& path, const FileAttributes& attributes,
                      const Cadence& cadence, const ResumePoint& resume_point, const Grid& grid,
                      const Field& depth_m, const SavedState* state);

/// Of one state in memory or in a checkpoint.
double saved_state_bytes(const Grid& grid, Precision precision);

/// These throw InputError for a file that is truncated, damaged or of a later format.
CheckpointHeader read_checkpoint_header(const std::filesystem::path& path);
std::vector<float> read_checkpoint_depth(const std::filesystem::path& path);
SavedState read_checkpoint_state(const std::filesystem::path& path);

}  // namespace swsim
