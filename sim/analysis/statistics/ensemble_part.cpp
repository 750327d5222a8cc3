#include "sim/analysis/statistics/ensemble_part.hpp"

#include <algorithm>
#include <utility>

#include "sim/analysis/statistics/member_series.hpp"
#include "sim/config/config.hpp"
#include "sim/config/resumable_keys.hpp"
#include "sim/core/version.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/cf_layout.hpp"

namespace swsim {
namespace {

void require_one_ensemble(const Settings& settings, const EnsemblePart& first, const EnsemblePart& other) {
  auto changes = other.config == first.config
                     ? ""
                     : changes_that_bar_pooling(settings, parse_stored_config(other.config, other.path));
  if (changes.empty() && (other.step_s != first.step_s || other.first_step != first.first_step)) {
    changes = "  its members have another step, or begin at another time\n";
  }
  if (!changes.empty()) {
    throw InputError(
        "{} is not of the same ensemble as {}:\n{}Run the wrong one again with --overwrite, or remove it",
        other.path.string(), first.path.string(), changes);
  }
}

/// Sets the members' values, and the times of their series.
void read_batches(MemberInventory& inventory) {
  std::map<int, FileAttributes> varied;
  for (const auto& path : inventory.batches) {
    const OutputReader batch(path);
    const Field numbers = batch.read(member_name);
    const auto values = read_varied_values(batch, inventory.settings.ensemble.value());
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      varied[static_cast<int>(numbers[row])] = values[row];
    }
    inventory.series_times.add(batch.read(series_time_name));
  }
  for (const int number : inventory.used) {
    if (!varied.contains(number)) {
      throw InputError(
          "the files batch_*.nc in {} lack member {}. Restore them, or run again with --overwrite",
          inventory.folder.string(), number);
    }
    inventory.varied.push_back(varied.at(number));
  }
}

}  // namespace

std::filesystem::path part_file(const std::filesystem::path& folder, int first_member) {
  return folder / fmt::format("part_{:04}.sums", first_member);
}

std::filesystem::path batch_file(const std::filesystem::path& folder, int first_member) {
  return folder / fmt::format("batch_{:04}.nc", first_member);
}

MemberNumbers EnsemblePart::members() const {
  MemberNumbers all;
  std::ranges::merge(finished, unstable, std::back_inserter(all));
  return all;
}

void EnsemblePart::write_to(BlockWriter& file) const {
  file.write("config", config);
  file.write("device", device);
  file.write("warnings", warnings);
  write_shared_values(file, "", "header", {file_format_version, step_s, static_cast<double>(first_step)});
  for (const auto& [name, numbers] :
       {std::pair{"finished", finished}, {"unstable", unstable}, {"batches", batches}}) {
    write_shared_values(file, "", name, {numbers.begin(), numbers.end()});
  }
}

EnsemblePart read_part(const std::filesystem::path& path) {
  const BlockReader file(path);
  const Field header = read_shared_values(file, "", "header");
  if (header.size() < 3 || header[0] > file_format_version) {
    throw LaterFormatError("{} is from a later swsim. Use that one", path.string());
  }
  const auto numbers = [&](const char* name) {
    const Field values = read_shared_values(file, "", name);
    return MemberNumbers(values.begin(), values.end());
  };
  return {path,
          file.read("config"),
          file.read("device"),
          header[1],
          static_cast<Step>(header[2]),
          numbers("finished"),
          numbers("unstable"),
          numbers("batches"),
          file.read("warnings")};
}

std::vector<EnsemblePart> parts_in(const std::filesystem::path& folder) {
  std::vector<EnsemblePart> parts;
  if (std::error_code unknown; is_directory(folder, unknown)) {
    for (const int number : members_in(folder, part_file)) {
      try {
        parts.push_back(read_part(part_file(folder, number)));
      } catch (const InputError&) {
        if (exists(part_file(folder, number), unknown)) {  // or else another shard has just overwritten it
          throw;
        }
      }
    }
  }
  return parts;
}

std::string changes_that_bar_pooling(const Settings& before, const Settings& now) {
  const bool has_bins = before.ensemble && !before.ensemble->quantiles.empty() && now.ensemble &&
                        !now.ensemble->quantiles.empty();
  std::string changes;
  for (const auto& [key, was, is] : changed_keys(before, now)) {
    if (!is_under(key, {"title", "compute.device", "compute.kernel", "compute.slabs", "output.file",
                        "output.format", "output.checkpoint_every"}) &&
        !(key == "ensemble.quantiles" && has_bins)) {
      changes += fmt::format("  {} was {} and is now {}\n", key, was, is);
    }
  }
  return changes;
}

MemberInventory inventory_of_parts(const std::filesystem::path& folder,
                                   const std::vector<EnsemblePart>& parts) {
  const EnsemblePart& first = parts.front();
  MemberInventory inventory;
  inventory.folder = folder;
  inventory.config = first.config;
  inventory.settings = parse_stored_config(first.config, first.path);
  inventory.device = first.device;
  inventory.step_s = first.step_s;
  std::vector<const EnsemblePart*> holders(inventory.settings.ensemble.value().members);
  for (const EnsemblePart& part : parts) {
    require_one_ensemble(inventory.settings, first, part);
    for (const int number : part.members()) {
      if (const auto* const other = std::exchange(holders.at(number), &part)) {
        throw InputError("{} and {} both hold member {}. Remove one, and --resume runs what is then missing",
                         other->path.string(), part.path.string(), number);
      }
    }
    if (!part.finished.empty()) {
      inventory.parts.push_back(part.path);
    }
    for (const int number : part.batches) {
      inventory.batches.push_back(batch_file(folder, number));
    }
    inventory.warnings.add_from({{warnings_attribute, part.warnings}});
  }
  for (int number = 0; const auto* const holder : holders) {
    if (holder != nullptr && std::ranges::binary_search(holder->finished, number)) {
      inventory.used.push_back(number++);
    } else {
      inventory.left_out[holder != nullptr ? status_unstable : "missing"].push_back(number++);
    }
  }
  if (inventory.used.empty()) {
    throw InputError("no member in {} has finished", folder.string());
  }
  read_batches(inventory);
  return inventory;
}

std::string samples_block(const std::string& suffix, const MapId& map, std::size_t first_row) {
  return fmt::format("{}/{}/{}/{}", suffix, map.name, map.record.value_or(0), first_row);
}

Field read_shared_values(const BlockReader& part, const std::string& suffix, const std::string& name) {
  const std::string bytes = part.has(suffix + '/' + name) ? part.read(suffix + '/' + name) : "";
  Field values;
  for (std::string_view rest = bytes; !rest.empty();) {
    values.push_back(take_bytes<double>(rest));
  }
  return values;
}

void write_shared_values(BlockWriter& part, const std::string& suffix, const std::string& name,
                         const Field& values) {
  std::string bytes;
  std::ranges::for_each(values, [&](double value) { append_bytes(bytes, value); });
  part.write(suffix + '/' + name, bytes);
}

}  // namespace swsim
