#include "sim/io/output/output_paths.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/output/durable_files.hpp"

namespace swsim {
namespace {

[[noreturn]] void refuse_output_path(const std::filesystem::path& file, const std::string& cause) {
  throw InputError("cannot write {}: {}. Choose another name with -o or output.file", file.string(), cause);
}

void require_replaceable(const std::filesystem::path& file,
                         const std::vector<std::filesystem::path>& inputs) {
  std::error_code error;
  const auto found = status(file, error);
  if (found.type() == std::filesystem::file_type::not_found) {
    return;
  }
  if (error) {
    refuse_output_path(file, error.message());
  }
  if (!is_regular_file(found)) {
    refuse_output_path(file, "it is a folder or a special file");
  }
  for (const auto& input : inputs) {
    if (equivalent(file, input, error)) {
      refuse_output_path(file, "it is an input, and inputs are never replaced");
    }
  }
  if (access(file.c_str(), W_OK) != 0) {
    refuse_output_path(file, std::strerror(errno));
  }
}

}  // namespace

std::filesystem::path output_stem(std::filesystem::path snapshot_file) {
  return snapshot_file.extension() == ".nc" ? snapshot_file.replace_extension() : snapshot_file;
}

std::filesystem::path member_file(const std::filesystem::path& folder, int number) {
  return folder / fmt::format("member_{:04}.nc", number);
}

OutputPaths::OutputPaths(std::filesystem::path snapshot_file)
    : snapshots(std::move(snapshot_file)),
      series(with_suffix(series_suffix)),
      checkpoint(with_suffix(checkpoint_suffix)) {}

std::filesystem::path OutputPaths::with_suffix(const std::string& suffix) const {
  return suffix.empty() ? snapshots : output_stem(snapshots).concat(suffix).concat(".nc");
}

std::filesystem::path nearest_existing_folder(const std::filesystem::path& file) {
  auto folder = absolute(file).parent_path();
  for (std::error_code ignored; !exists(folder, ignored) && folder.has_relative_path();) {
    folder = folder.parent_path();
  }
  return folder;
}

void require_writable(const OutputPaths& paths, const std::vector<std::filesystem::path>& inputs,
                      std::vector<std::filesystem::path> streams) {
  if (!paths.snapshots.has_filename()) {
    refuse_output_path(paths.snapshots, "it names a folder");
  }
  streams.insert(streams.begin(), {paths.snapshots, paths.checkpoint});
  for (const auto& file : streams) {
    require_replaceable(file, inputs);
    require_replaceable(staging_path(file), inputs);
  }
  if (const std::string suffix = output_stem(paths.snapshots).extension(); is_one_of(
          suffix, {series_suffix, means_suffix, harmonics_suffix, drifters_suffix, checkpoint_suffix})) {
    refuse_output_path(paths.snapshots,
                       "names that end in " + suffix + ".nc are kept for a run's other files");
  }
  const auto folder = nearest_existing_folder(staging_path(paths.snapshots));
  if (!is_directory(folder)) {
    refuse_output_path(paths.snapshots, folder.string() + " is not a folder");
  }
  if (access(folder.c_str(), W_OK | X_OK) != 0) {
    refuse_output_path(paths.snapshots, std::strerror(errno));
  }
}

}  // namespace swsim
