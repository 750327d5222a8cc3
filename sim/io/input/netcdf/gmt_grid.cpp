#include "sim/io/input/netcdf/gmt_grid.hpp"

#include <cmath>

#include "sim/io/input/formats.hpp"
#include "sim/io/input/netcdf/attributes.hpp"
#include "sim/io/input/netcdf/packing.hpp"

namespace swsim {
namespace {

/// GMT writes words such as "user_z_unit" or the axis's name where it knows no unit.
std::string gmt_units(const netCDF::NcVar& variable) {
  const std::string units = attribute_words(variable, "units");
  return units.starts_with("user_") || units.starts_with('l') || is_one_of(units, {"x", "y", "z"}) ? ""
                                                                                                   : units;
}

class GmtGrid : public GriddedVariable {
 public:
  GmtGrid(std::shared_ptr<netCDF::NcFile> file, const std::filesystem::path& path, const FileField& spec)
      : file_(std::move(file)), values_(file_->getVar("z")), packing_(Packing::of_field(values_)) {
    const auto sizes = pair_in("dimension");
    if (!(std::min(sizes[0], sizes[1]) >= 2 && std::max(sizes[0], sizes[1]) <= 2e7) ||
        std::floor(sizes[0]) * std::floor(sizes[1]) != static_cast<double>(values_.getDim(0).getSize())) {
      throw InputError("z does not hold the {:g} by {:g} points that `dimension` gives", sizes[0], sizes[1]);
    }
    chosen_member(spec, 1, "z");
    info_.path = path;
    info_.name = info_.description = "z";
    info_.units = gmt_units(values_);
    info_.geometry = {axis("x_range", sizes[0], pair_in("spacing")[0]),
                      axis("y_range", sizes[1], pair_in("spacing")[1]), false, spec.crs};
    std::ranges::reverse(info_.geometry.y.values);
  }

  std::vector<double> read(std::size_t /*record*/, IndexRange x, IndexRange y) const override {
    std::vector<double> block(x.count * y.count);
    reading(info_.path, [&] {
      for (std::size_t j = 0; j < y.count; ++j) {
        values_.getVar({(y.start + j) * info_.geometry.x.size + x.start}, {x.count}, &block[j * x.count]);
      }
    });
    packing_.unpack(block);
    return block;
  }

 private:
  std::array<double, 2> pair_in(const char* name) const {
    std::array<double, 2> pair{};
    file_->getVar(name).getVar({0}, {2}, pair.data());
    return pair;
  }

  /// The range runs either between the outer points or between the outer edges of their cells.
  FileAxis axis(const char* range, double points, double spacing) const {
    const auto [low, high] = pair_in(range);
    if (!std::isfinite(high - low)) {
      throw InputError("{} is not a range", range);
    }
    const bool edges = std::abs(high - low - points * spacing) < spacing / 2;
    FileAxis made{range, static_cast<std::size_t>(points), 1, {}, gmt_units(file_->getVar(range))};
    for (std::size_t n = 0; n < made.size; ++n) {
      made.values.push_back(std::lerp(low, high, edges ? (n + 0.5) / points : n / (points - 1)));
    }
    return made;
  }

  std::shared_ptr<netCDF::NcFile> file_;
  netCDF::NcVar values_;
  Packing packing_;
};

}  // namespace

std::unique_ptr<GriddedVariable> open_gmt_grid(const std::shared_ptr<netCDF::NcFile>& file,
                                               const std::filesystem::path& path, const FileField& spec) {
  for (const char* name : {"z", "x_range", "y_range", "spacing", "dimension"}) {
    if (const auto part = file->getVar(name); part.isNull() || part.getDimCount() != 1) {
      return nullptr;
    }
  }
  return std::make_unique<GmtGrid>(file, path, spec);
}

}  // namespace swsim
