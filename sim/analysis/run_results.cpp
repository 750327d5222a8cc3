#include "sim/analysis/run_results.hpp"

#include "sim/core/typed_text.hpp"
#include "sim/io/output/output_paths.hpp"

namespace swsim {

std::filesystem::path statistics_file_for(const std::filesystem::path& folder) {
  auto name = folder.has_filename() ? folder : folder.parent_path();
  if (name.filename() == "." || name.filename() == "..") {
    name = weakly_canonical(name);
  }
  return name += ".nc";
}

RunResults::RunResults(const std::filesystem::path& named) {
  std::error_code unknown;
  auto file = named;
  if (is_directory(named, unknown)) {
    file = statistics_file_for(named);
    if (!exists(file, unknown)) {
      throw InputError(
          "{0} is a folder with no statistics beside it. For an ensemble, run `swsim stats {0}` first",
          named.string());
    }
  }
  const OutputReader must_be_readable(file);
  if (is_one_of(file.stem().extension().string(), {series_suffix, ".harmonics", ".mean", ".drifters"})) {
    file.replace_filename(file.stem().stem() += file.extension());
  }
  const OutputPaths paths(file);
  const auto open_if_present = [&](std::optional<OutputReader>& reader, const std::filesystem::path& path) {
    if (exists(path, unknown)) {
      reader.emplace(path);
    }
  };
  open_if_present(snapshots, paths.snapshots);
  const bool holds_series = snapshots && (snapshots->has("member") || snapshots->has("station_name"));
  open_if_present(series, holds_series ? paths.snapshots : paths.series);
  open_if_present(harmonics, paths.with_suffix(".harmonics"));
  if (!snapshots && !series && !harmonics) {
    throw InputError("there is no {} beside {}", file.string(), named.string());
  }
}

const OutputReader& RunResults::any() const {
  if (series) {
    return *series;
  }
  return snapshots ? *snapshots : harmonics.value();
}

bool RunResults::on_sphere() const {
  return std::ranges::any_of(std::array{&snapshots, &series, &harmonics}, [](const auto* file) {
    return *file && ((*file)->has("lon") || (*file)->has("station_lon"));
  });
}

}  // namespace swsim
