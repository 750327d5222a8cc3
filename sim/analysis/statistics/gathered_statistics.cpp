#include "sim/analysis/statistics/gathered_statistics.hpp"

#include "sim/analysis/statistics/field_statistics.hpp"
#include "sim/core/errors.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/record_file.hpp"
#include "sim/io/results/alterations.hpp"
#include "sim/io/results/unpacked_layout.hpp"

namespace swsim {
namespace {

/// The maps, with their axes' values.
FileLayout layout_of_maps(const OutputReader& file) {
  FileLayout layout = unpacked_layout(file);
  std::erase_if(layout.variables,
                [](const FileVariable& variable) { return variable.name.starts_with("station_"); });
  std::erase_if(layout.dimensions, [](const FileDimension& dimension) {
    return dimension.name == "station" || dimension.name == "name_length";
  });
  for (FileVariable& variable : layout.variables) {
    if (variable.dimensions.size() < 2 && !variable.has_records()) {
      variable.values = with_fill_in_gaps(file.read(variable.name));
    }
  }
  return layout;
}

}  // namespace

void write_gathered_statistics(const MemberInventory& inventory, const Settings& settings, const char* suffix,
                               FileAttributes attributes, MemberUpdate* update,
                               const std::filesystem::path& file) {
  MemberFiles files;
  for (const int number : inventory.used) {
    files.paths.push_back(OutputPaths(member_file(inventory.folder, number)).with_suffix(suffix));
  }
  const OutputReader first(files.paths.front());
  const FileLayout members = layout_of_maps(first);
  const bool has_periods = first.has(time_bounds_name);
  for (const auto& path : files.paths) {
    const OutputReader member(path);
    if (const std::string change = change_of_contents(member, members); !change.empty()) {
      throw InputError("{} differs from {}: {}", path.string(), first.path().string(), change);
    }
    if (has_periods) {
      files.times.add(member.read(record_dimension));
    }
  }
  if (has_periods && files.times.times_s().empty()) {
    throw InputError("the members have no period in common");
  }
  FileLayout layout = field_statistics_layout(members, settings);
  layout.attributes = std::move(attributes);
  OutputWriter writer(file, layout);
  write_field_statistics(files, members, settings, update, writer);
  if (has_periods) {
    const auto records = files.times.records_in(first);
    for (std::size_t n = 0; n < records.size(); ++n) {
      const std::vector<double> bounds_s = first.read(time_bounds_name, {records[n]});
      writer.write(time_bounds_name, std::span(bounds_s), n);
    }
  }
  writer.close();
  commit_files({file});
  revise_file(file, {.format = settings.output.format});
}

}  // namespace swsim
