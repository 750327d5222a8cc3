#include "sim/run/capacity.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "sim/analysis/statistics/field_statistics.hpp"
#include "sim/analysis/statistics/statistic_maps.hpp"
#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/ensemble/member_values.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/model/drifter_releases.hpp"
#include "sim/solver/device_state.hpp"
#include "sim/solver/footprint.hpp"

namespace swsim {
namespace {

/// Batch systems and containers limit a control group, or one above it. Both versions of them are tried.
double within_control_groups(double bytes) {
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) {
      continue;
    }
    std::filesystem::path folder = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (const auto& part : std::filesystem::path(line.substr(line.find(":/") + 1))) {
      folder /= part.relative_path();
      if (double limit = 0;
          std::ifstream(folder / (unified ? "memory.max" : "memory.limit_in_bytes")) >> limit) {
        bytes = std::min(bytes, limit);
      }
    }
  }
  return bytes;
}

double host_memory_bytes() {
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  const double installed = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return within_control_groups(std::min<double>(installed, address_space.rlim_cur));
}

/// The inputs, two frames of those that may vary, and two snapshots: one being written and one being taken.
double host_bytes_of_member(const Settings& settings, const Grid& grid) {
  int fields = 1;
  for (const InputInfo& input : input_table()) {
    const bool is_uniform_friction = input.use == FieldUse::friction && settings.fields.constant(input.key);
    if (settings.fields[input.key] && !is_uniform_friction) {
      fields += may_vary(input.use) ? 2 : 1;
    }
  }
  const OutputSettings& output = settings.output;
  const auto snapshot = output.variables.size() * bytes_of(stored_type(settings.compute.precision));
  // Means, tidal constants and drifters are held as doubles.
  std::size_t other_maps = output.means ? 2 * output.means->variables.size() : 0;
  if (output.harmonics) {
    other_maps += (output.harmonics->variables.size() + 1) * (2 * output.harmonics->constituents.size() + 1);
  }
  constexpr std::size_t values_of_its_equations = 32;
  if (output.includes("streamfunction")) {
    other_maps += values_of_its_equations;
  }
  constexpr std::size_t values_a_drifter = 8;
  return static_cast<double>(grid.cell_count()) * ((fields + other_maps) * sizeof(double) + 2 * snapshot) +
         static_cast<double>(drifter_count(settings.drifters) * values_a_drifter * sizeof(double));
}

/// `share` of the cells fit.
[[noreturn]] void refuse_grid(const Grid& grid, double needed_bytes, const std::string& where, double share) {
  const double scale = std::sqrt(share);
  const auto spacing = grid.spherical
                           ? fmt::format("a resolution of {:.2g} degrees", 1.05 * grid.spacing.x / scale)
                           : "dx = " + format_quantity(1.01 * grid.spacing.x / scale, Dimension::length);
  throw InputError(
      "grid: {} x {} cells need {} of memory, more than {}. About {:.0f} x {:.0f} cells would fit: the same "
      "region at {}",
      grid.nx, grid.ny, format_bytes(needed_bytes), where, std::floor(grid.nx * scale),
      std::floor(grid.ny * scale), spacing);
}

double size_or_zero(const std::filesystem::path& file) {
  std::error_code missing;
  const auto bytes = file_size(file, missing);
  return missing ? 0 : static_cast<double>(bytes);
}

/// Of one process's part of an ensemble that keeps only statistics, by an estimate of a cell's bins.
double part_bytes(const std::vector<FileLayout>& layouts, const Timetable& timetable,
                  const Settings& settings, std::size_t members) {
  const double bytes_a_cell = 40 + 4 * std::min<double>(members, 32);
  double bytes = 0;
  for (std::size_t n = 0; n < layouts.size(); ++n) {
    const ScheduledStream& stream = timetable.streams[n];
    for (const FileVariable& map : layouts[n].variables) {
      if (std::ranges::count(map_suffixes(settings), stream.suffix) > 0 && is_member_map(map) &&
          !statistics_of(layouts[n], map, settings).empty()) {
        bytes += bytes_a_cell * layouts[n].value_count(map) *
                 (map.has_records() ? stream.schedule.count_after(0) + 1 : 1);
      }
    }
  }
  return bytes;
}

}  // namespace

std::size_t members_within_open_files(const Settings& settings) {
  const std::size_t files = settings.ensemble ? own_files_of_member(*settings.ensemble) : 0;
  if (files == 0) {
    return SIZE_MAX;
  }
  constexpr std::size_t most_open = 96;  // each has a cache of some megabytes
  rlimit descriptors{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  // The next batch may be open too, and a series of files may have two open at once.
  return std::max<std::size_t>(std::min<std::size_t>(descriptors.rlim_cur / 5, most_open) / files, 1);
}

void require_room_for_members(const Settings& settings, std::size_t own_members) {
  if (!settings.ensemble) {
    return;
  }
  constexpr std::size_t bytes_beside_the_config = 20'000;
  std::size_t member_bytes = bytes_beside_the_config + resolved_config(settings).size();
  for (const auto& varied : settings.ensemble->vary) {
    member_bytes += varied.second.values.size() * sizeof(double);
    for (const std::string& text : varied.second.texts) {
      member_bytes += sizeof(std::string) + text.size();
    }
  }
  const double room_bytes = host_memory_bytes() / 2;  // the other half is the batch's
  if (const double bytes = static_cast<double>(member_bytes) * own_members; bytes > room_bytes) {
    throw InputError(
        "ensemble: the settings of {} members need {} of memory, and there is {} for them. Run at most "
        "{:.0f} "
        "in one process, with --shard or more ranks, or replace long lists in `vary` by distributions and "
        "wildcards",
        own_members, format_bytes(bytes), format_bytes(room_bytes), std::floor(room_bytes / member_bytes));
  }
}

MemoryNeed require_memory(const Device& device, const Settings& settings, const Grid& grid, int slab_rows,
                          int own_slabs) {
  constexpr int usual_halo_rows = 32;
  Grid slab = grid;
  slab.ny = std::min(slab_rows + 2 * usual_halo_rows, grid.ny);
  const auto footprint = device_footprint(device, settings, slab);
  MemoryNeed need{static_cast<double>(footprint.bytes_per_member), host_bytes_of_member(settings, grid)};
  const double state_bytes = StateSize(settings).bytes(grid);
  const double member_bytes = need.host_bytes + (device.info().is_gpu ? 0 : own_slabs * need.device_bytes);
  const double host_bytes = host_memory_bytes();
  const double host_share = host_bytes / (member_bytes + state_bytes);
  if (footprint.members_that_fit == 0) {
    refuse_grid(grid, need.device_bytes,
                fmt::format("{} can give (it has {})", device.info().name,
                            format_bytes(device.memory_budget_bytes())),
                std::min(host_share, static_cast<double>(footprint.cells_that_fit) / slab.cell_count()));
  }
  if (host_share < 1) {
    refuse_grid(grid, member_bytes + state_bytes,
                "the " + format_bytes(host_bytes) + " that this process may use", host_share);
  }
  need.host_bytes += state_bytes;
  // A batch takes half of the host at most, since the figures above are estimates.
  need.members_that_fit =
      std::clamp<std::size_t>(static_cast<std::size_t>(host_share / 2), 1, footprint.members_that_fit);
  return need;
}

DiskNeed require_disk(const std::vector<MemberOutput>& members, const WorkShare& share, const Grid& grid,
                      const Timetable& timetable) {
  const auto& first = members.front();
  const auto& settings = first.member.settings;
  std::vector<FileLayout> layouts;
  layouts.reserve(timetable.streams.size());
  for (const auto& stream : timetable.streams) {
    layouts.push_back(stream.layout(first, grid));
  }
  const auto config_bytes = static_cast<double>(first.config.size());
  const double checkpoint_bytes =
      config_bytes + StateSize(settings).bytes(grid) + grid.cell_count() * sizeof(float);

  const double one_part_bytes =
      keeps_only_statistics(settings) ? part_bytes(layouts, timetable, settings, members.size()) : 0;

  DiskNeed need;
  double free_bytes =
      space(nearest_existing_folder(weakly_canonical(absolute(first.paths.snapshots)))).available;
  const double launch_over_own = static_cast<double>(share.selected.size()) / members.size();
  for (const auto& output : members) {
    const Step step = output.resume_point.step;
    if (step >= timetable.end) {
      continue;
    }
    if (keeps_only_statistics(settings)) {  // its part stands for a checkpoint
      need.record_bytes +=
          launch_over_own * layouts[1].data_bytes(timetable.streams[1].schedule.count_after(step) + 1);
      need.checkpoint_bytes = one_part_bytes * share.busy_ranks;
      continue;
    }
    const int at_start = step == 0 ? 1 : 0;
    for (std::size_t n = 0; n < layouts.size(); ++n) {
      const auto& stream = timetable.streams[n];
      need.record_bytes +=
          launch_over_own *
          (at_start * config_bytes + layouts[n].data_bytes(stream.schedule.count_after(step) + at_start));
      free_bytes += launch_over_own * at_start * size_or_zero(output.paths.with_suffix(stream.suffix));
    }
    need.checkpoint_bytes += launch_over_own * checkpoint_bytes;
    free_bytes += launch_over_own * size_or_zero(output.paths.checkpoint);
  }
  if (share.ends_with_statistics &&
      need.record_bytes > 0) {  // of the snapshots, and with each member's time series
    const auto records = [&](std::size_t n) { return timetable.streams[n].schedule.count_after(0) + 1; };
    need.record_bytes +=
        field_statistics_layout(snapshot_layout(settings, grid), settings).data_bytes(records(0)) +
        share.member_count * layouts[1].data_bytes(records(1));
    free_bytes += size_or_zero(settings.output.file);
  }

  const double room_bytes = free_bytes - 2 * need.checkpoint_bytes;  // a new checkpoint stands beside the old
  if (need.record_bytes > room_bytes) {
    const double growth = need.record_bytes / room_bytes;
    std::vector<std::string> intervals;
    for (const auto& stream : timetable.streams) {
      if (stream.covers == RecordSpan::run) {
        continue;
      }
      const double every_s = std::max(timetable.cadence.every_s.at(stream.name), timetable.cadence.step_s);
      intervals.push_back(fmt::format("{} at {}", stream.interval_key,
                                      format_quantity(1.1 * growth * every_s, Dimension::time)));
    }
    const auto cure =
        room_bytes >
                layouts.front().data_bytes(3) * (keeps_only_statistics(settings) ? 1 : share.selected.size())
            ? fmt::format("It would fit with {}, or with fewer output.variables",
                          fmt::join(intervals, " and "))
            : "Not even three snapshots and the checkpoint would fit: free some space, or use a coarser grid";
    throw InputError("{} and the files that go with it need {}, and the disk has {} free. {}",
                     settings.output.file.string(),
                     format_bytes(need.record_bytes + 2 * need.checkpoint_bytes), format_bytes(free_bytes),
                     cure);
  }
  return need;
}

}  // namespace swsim
