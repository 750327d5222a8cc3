#include "sim/analysis/slabs.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "sim/ensemble/member_files.hpp"

namespace swsim {
namespace {

/// With no samples yet.
std::vector<Slab> cut_into_slabs(const OutputReader& file, const MapId& map, std::size_t samples,
                                 std::size_t budget_bytes) {
  const auto& shape = file.variable(map.name).shape;
  const std::size_t width = shape.back();
  const std::size_t rows = shape[shape.size() - 2];
  const std::size_t stride = std::max<std::size_t>(budget_bytes / (samples * width * sizeof(double)), 1);
  std::vector<Slab> slabs;
  for (std::size_t first = 0; first < rows; first += stride) {
    slabs.push_back({map, {first, std::min(stride, rows - first)}, rows, width});
  }
  return slabs;
}

void read_members_into(const MemberFiles& files, std::vector<Slab>& slabs) {
  for (Slab& slab : slabs) {
    slab.samples = Matrix(files.paths.size(), slab.rows.count * slab.width);
  }
  for (std::size_t member = 0; member < files.paths.size(); ++member) {
    const OutputReader file(files.paths[member], OutputReader::Length::trusted);
    const auto records = files.times.records_in(file);
    // netCDF reads for one thread at a time, while the others convert what they have read.
    tbb::parallel_for(std::size_t{0}, slabs.size(), [&](std::size_t n) {
      Slab& slab = slabs[n];
      const auto leading =
          slab.map.record ? std::vector{records.at(*slab.map.record)} : std::vector<std::size_t>{};
      const auto values = file.read(slab.map.name, leading, slab.rows);
      if (values.size() != slab.samples.columns) {
        throw InputError("{} changed while it was being read", file.path().string());
      }
      std::ranges::copy(values, slab.samples.row(member).begin());
    });
  }
}

}  // namespace

MemberFiles snapshot_files(const MemberInventory& inventory) {
  MemberFiles files{{}, inventory.snapshot_times};
  for (const int number : inventory.used) {
    files.paths.push_back(member_file(inventory.folder, number));
  }
  return files;
}

void for_each_member_slab(const MemberFiles& files, const std::vector<MapId>& maps, const SlabVisitor& visit,
                          std::size_t budget_bytes) {
  // Each pass opens every member, so it takes as many slabs as the budget allows.
  std::vector<Slab> pass;
  std::size_t pass_bytes = 0;
  const auto finish_pass = [&] {
    read_members_into(files, pass);
    std::ranges::for_each(pass, visit);
    pass.clear();
    pass_bytes = 0;
  };
  const OutputReader first(files.paths.front());
  for (const MapId& map : maps) {
    for (const Slab& slab : cut_into_slabs(first, map, files.paths.size(), budget_bytes)) {
      const std::size_t bytes = files.paths.size() * slab.rows.count * slab.width * sizeof(double);
      if (!pass.empty() && pass_bytes + bytes > budget_bytes) {
        finish_pass();
      }
      pass.push_back(slab);
      pass_bytes += bytes;
    }
  }
  finish_pass();
}

void for_each_record_slab(const OutputReader& file, const std::string& name, RecordRange records,
                          const SlabVisitor& visit) {
  for (Slab slab : cut_into_slabs(file, {name, {}}, records.count, slab_budget_bytes)) {
    slab.samples = Matrix(records.count, slab.rows.count * slab.width);
    for (std::size_t n = 0; n < records.count; ++n) {
      std::ranges::copy(file.read(name, {records.first + n}, slab.rows), slab.samples.row(n).begin());
    }
    visit(slab);
  }
}

}  // namespace swsim
