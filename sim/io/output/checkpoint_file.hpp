// The file that --resume reads. Every later version must read what this one writes.
#pragma once

#include <filesystem>

#include "sim/io/output/output_reader.hpp"
#include "sim/model/settings/added_output.hpp"

namespace swsim {

/// By dotted key.
using ForcingChecksums = std::map<std::string, std::string>;

/// What a member needs to resume, beside its arrays.
struct ResumePoint {
  Step step = 0;
  std::map<std::string, Step> last_record{};  ///< the step of each output stream's newest, by its name
  double first_volume_m3 = 0;
  ForcingChecksums forcing_checksums{};
  AddedOutput added_output{};
};

/// The step and the output intervals, which a resumed run inherits.
struct Cadence {
  double step_s = 0;
  std::map<std::string, double> every_s;  ///< between the records of each output stream, by its name
};

struct CheckpointHeader {
  std::string config;
  std::string device;
  std::string version;
  int member = 0;
  Cadence cadence;
  ResumePoint resume_point;
  std::string warnings;
};

/// Writes the file under its staging name. `attributes` include provenance(). At step 0 `state` is empty,
/// since the config gives it.
void stage_checkpoint(const std::filesystem::path& path, const FileAttributes& attributes,
                      const Cadence& cadence, const ResumePoint& resume_point, const Grid& grid,
                      const Field& depth_m, const SavedState& state);

/// These throw InputError for a file that is truncated, damaged or of a later format.
CheckpointHeader read_checkpoint_header(const std::filesystem::path& path);
std::vector<float> read_checkpoint_depth(const std::filesystem::path& path);
SavedState read_checkpoint_state(const std::filesystem::path& path);

/// Of the member that wrote any of its files: 0 for a run that is no ensemble.
int member_number_of(const OutputReader& file);

}  // namespace swsim
