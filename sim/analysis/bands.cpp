#include "sim/analysis/bands.hpp"

#include <sys/resource.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <utility>

#include "sim/ensemble/member_files.hpp"

namespace swsim {
namespace {

/// With no samples yet.
Band whole_map(const OutputReader& file, const MapId& map) {
  const auto& shape = file.variable(map.name).shape;
  return {map, {0, shape.end()[-2]}, shape.end()[-2], shape.back()};
}

Band rows_of(Band map, std::size_t first, std::size_t most) {
  map.rows = {first, std::min(most, map.map_rows - first)};
  return map;
}

std::size_t rows_within(std::size_t budget_bytes, std::size_t values_a_row) {
  return std::max<std::size_t>(budget_bytes / (values_a_row * sizeof(double)), 1);
}

/// Keeps as many files open between passes as it may, since opening one costs more than reading a band.
class MemberReaders {
 public:
  explicit MemberReaders(const MemberFiles& files) : files_(files) {
    constexpr std::size_t most_open = 2048;
    rlimit descriptors{};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    open_.resize(std::min<std::size_t>({files.paths.size(), descriptors.rlim_cur / 2, most_open}));
  }

  /// It takes the room of the `spent` bands, since clearing new room would take as long as filling it.
  void read_into(std::vector<Band>& bands, std::vector<Band>& spent) {
    tbb::parallel_for(std::size_t{0}, bands.size(), [&](std::size_t n) {
      Matrix& samples = bands[n].samples;
      samples = n < spent.size() ? std::move(spent[n].samples) : Matrix{};
      samples.rows = files_.paths.size();
      samples.columns = bands[n].rows.count * bands[n].width;
      samples.values.resize(samples.rows * samples.columns);
    });
    spent.clear();
    // More threads would only queue for netCDF, where that must read the files.
    tbb::task_arena(std::min(tbb::this_task_arena::max_concurrency(), 8)).execute([&] {
      tbb::parallel_for(std::size_t{0}, files_.paths.size(),
                        [&](std::size_t member) { read_member(member, bands); });
    });
  }

 private:
  void read_member(std::size_t member, std::vector<Band>& bands) {
    std::optional<OutputReader> passing;
    auto& file = member < open_.size() ? open_[member] : passing;
    if (!file) {
      file.emplace(files_.paths[member], OutputReader::Length::trusted);
    }
    const auto records = files_.times.records_in(*file);
    for (Band& band : bands) {
      const auto leading =
          band.map.record ? std::vector{records.at(*band.map.record)} : std::vector<std::size_t>{};
      file->read_into(band.samples.row(member), band.map.name, leading, band.rows);
    }
    if (file->format() == OutputFormat::netcdf4) {  // its cache takes megabytes
      file.reset();
    }
  }

  const MemberFiles& files_;
  std::vector<std::optional<OutputReader>> open_;
};

/// The groups of bands that one visit to every member reads.
struct Pass {
  void show_to(const std::function<void(std::span<Band>)>& visit) {
    for (std::size_t n = 0; n + 1 < starts.size(); ++n) {
      visit(std::span(bands).subspan(starts[n], starts[n + 1] - starts[n]));
    }
  }

  std::vector<Band> bands;
  std::vector<std::size_t> starts{0};
};

}  // namespace

MemberFiles snapshot_files(const MemberInventory& inventory) {
  MemberFiles files{{}, inventory.snapshot_times};
  for (const int number : inventory.used) {
    files.paths.push_back(member_file(inventory.folder, number));
  }
  return files;
}

void for_each_member_band(const MemberFiles& files, const std::vector<MapGroup>& groups,
                          const std::function<void(std::span<Band>)>& visit, std::size_t budget_bytes) {
  const OutputReader first(files.paths.front());
  std::size_t rows = 0;
  std::size_t widest_group = 1;
  for (const MapGroup& group : groups) {
    std::size_t width = 0;
    for (const MapId& map : group) {
      const Band whole = whole_map(first, map);
      rows = std::max(rows, whole.map_rows);
      width += whole.width;
    }
    widest_group = std::max(widest_group, width);
  }
  const std::size_t values_a_row = files.paths.size() * widest_group;
  budget_bytes /= 2;  // one pass is read while the last is visited
  const std::size_t stride = std::min(rows, rows_within(budget_bytes, values_a_row));

  MemberReaders readers(files);
  // Each pass visits every member, so it takes as many groups as the budget allows.
  const std::size_t groups_a_pass = rows_within(budget_bytes, values_a_row * stride);
  Pass last;
  std::vector<Band> spent;
  for (std::size_t row = 0; row < rows; row += stride) {
    for (std::size_t group = 0; group < groups.size();) {
      Pass pass;
      for (; group < groups.size() && pass.starts.size() <= groups_a_pass; ++group) {
        for (const MapId& map : groups[group]) {
          if (const Band whole = whole_map(first, map); row < whole.map_rows) {
            pass.bands.push_back(rows_of(whole, row, stride));
          }
        }
        pass.starts.push_back(pass.bands.size());
      }
      auto read = std::async(std::launch::async, [&] { readers.read_into(pass.bands, spent); });
      last.show_to(visit);
      read.get();
      spent = std::exchange(last, std::move(pass)).bands;
    }
  }
  last.show_to(visit);
}

void for_each_record_band(const OutputReader& file, const std::string& name, RecordRange records,
                          const BandVisitor& visit) {
  const Band whole = whole_map(file, {name, {}});
  const std::size_t stride = rows_within(band_budget_bytes, records.count * whole.width);
  for (std::size_t row = 0; row < whole.map_rows; row += stride) {
    Band band = rows_of(whole, row, stride);
    band.samples = Matrix(records.count, band.rows.count * band.width);
    for (std::size_t n = 0; n < records.count; ++n) {
      file.read_into(band.samples.row(n), name, {records.first + n}, band.rows);
    }
    visit(band);
  }
}

}  // namespace swsim
