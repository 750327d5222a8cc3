#include "sim/analysis/bands.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "sim/ensemble/member_files.hpp"

namespace swsim {
namespace {

/// With no samples yet.
std::vector<Band> cut_into_bands(const OutputReader& file, const MapId& map, std::size_t samples,
                                 std::size_t budget_bytes) {
  const auto& shape = file.variable(map.name).shape;
  const std::size_t width = shape.back();
  const std::size_t rows = shape[shape.size() - 2];
  const std::size_t stride = std::max<std::size_t>(budget_bytes / (samples * width * sizeof(double)), 1);
  std::vector<Band> bands;
  for (std::size_t first = 0; first < rows; first += stride) {
    bands.push_back({map, {first, std::min(stride, rows - first)}, rows, width});
  }
  return bands;
}

void read_members_into(const MemberFiles& files, std::vector<Band>& bands) {
  for (Band& band : bands) {
    band.samples = Matrix(files.paths.size(), band.rows.count * band.width);
  }
  for (std::size_t member = 0; member < files.paths.size(); ++member) {
    const OutputReader file(files.paths[member], OutputReader::Length::trusted);
    const auto records = files.times.records_in(file);
    // netCDF reads for one thread at a time, while the others convert what they have read.
    tbb::parallel_for(std::size_t{0}, bands.size(), [&](std::size_t n) {
      Band& band = bands[n];
      const auto leading =
          band.map.record ? std::vector{records.at(*band.map.record)} : std::vector<std::size_t>{};
      const auto values = file.read(band.map.name, leading, band.rows);
      if (values.size() != band.samples.columns) {
        throw InputError("{} changed while it was being read", file.path().string());
      }
      std::ranges::copy(values, band.samples.row(member).begin());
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

void for_each_member_band(const MemberFiles& files, const std::vector<MapId>& maps, const BandVisitor& visit,
                          std::size_t budget_bytes) {
  // Each pass opens every member, so it takes as many bands as the budget allows.
  std::vector<Band> pass;
  std::size_t pass_bytes = 0;
  const auto finish_pass = [&] {
    read_members_into(files, pass);
    std::ranges::for_each(pass, visit);
    pass.clear();
    pass_bytes = 0;
  };
  const OutputReader first(files.paths.front());
  for (const MapId& map : maps) {
    for (const Band& band : cut_into_bands(first, map, files.paths.size(), budget_bytes)) {
      const std::size_t bytes = files.paths.size() * band.rows.count * band.width * sizeof(double);
      if (!pass.empty() && pass_bytes + bytes > budget_bytes) {
        finish_pass();
      }
      pass.push_back(band);
      pass_bytes += bytes;
    }
  }
  finish_pass();
}

void for_each_record_band(const OutputReader& file, const std::string& name, RecordRange records,
                          const BandVisitor& visit) {
  for (Band band : cut_into_bands(file, {name, {}}, records.count, band_budget_bytes)) {
    band.samples = Matrix(records.count, band.rows.count * band.width);
    for (std::size_t n = 0; n < records.count; ++n) {
      std::ranges::copy(file.read(name, {records.first + n}, band.rows), band.samples.row(n).begin());
    }
    visit(band);
  }
}

}  // namespace swsim
