#include "sim/observers/output_stream.hpp"

#include "sim/io/output/output_paths.hpp"

namespace swsim {

// Each is defined in a file of its name.
// NOLINTNEXTLINE(readability-redundant-declaration): only a unity build has seen them already
extern const OutputStream snapshot_stream, series_stream, means_stream, harmonics_stream, drifters_stream;

std::vector<const OutputStream*> all_output_streams() {
  return {&snapshot_stream, &series_stream, &means_stream, &harmonics_stream, &drifters_stream};
}

std::vector<const OutputStream*> output_streams(const Settings& settings) {
  auto streams = all_output_streams();
  std::erase_if(streams, [&](const OutputStream* stream) { return !stream->is_wanted(settings); });
  return streams;
}

std::vector<std::filesystem::path> run_files(const Settings& settings,
                                             const std::filesystem::path& snapshot_file) {
  const OutputPaths paths(snapshot_file);
  std::vector<std::filesystem::path> files;
  for (const auto* const stream : output_streams(settings)) {
    files.push_back(paths.with_suffix(stream->suffix));
  }
  files.push_back(paths.checkpoint);
  return files;
}

std::optional<std::filesystem::path> existing_run_file(const Settings& settings,
                                                       const std::filesystem::path& snapshot_file) {
  for (const auto& file : run_files(settings, snapshot_file)) {
    if (exists(file)) {
      return file;
    }
  }
  return std::nullopt;
}

}  // namespace swsim
