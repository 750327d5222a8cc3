#include <array>
#include <cmath>
#include <map>

#include "sim/core/quantity.hpp"
#include "sim/io/input/formats.hpp"
#include "sim/io/input/netcdf/attributes.hpp"
#include "sim/io/input/netcdf/axis_roles.hpp"
#include "sim/io/input/netcdf/gmt_grid.hpp"
#include "sim/io/input/netcdf/grid_mapping.hpp"
#include "sim/io/input/netcdf/netcdf_times.hpp"
#include "sim/io/input/netcdf/packing.hpp"
#include "sim/io/input/netcdf/variable_choice.hpp"
#include "sim/io/input/raster/gdal_access.hpp"

namespace swsim {
namespace {

/// One handle a file: HDF5 can crash when a file that is open twice is closed once.
std::shared_ptr<netCDF::NcFile> shared_handle(const std::filesystem::path& path) {
  static std::map<std::filesystem::path, std::weak_ptr<netCDF::NcFile>> open_files;
  const auto lock = lock_netcdf();
  std::erase_if(open_files, [](const auto& entry) { return entry.second.expired(); });
  auto file = open_files[path].lock();
  if (!file) {
    file = open_to_read(path);
    open_files[path] = file;
  }
  return file;
}

/// The length of a chunk along each dimension. Empty if the variable is not chunked.
std::vector<std::size_t> chunk_shape(const netCDF::NcVar& variable) {
  auto mode = netCDF::NcVar::nc_CONTIGUOUS;
  std::vector<std::size_t> shape(variable.getDimCount());
  variable.getChunkingParameters(mode, shape);
  return mode == netCDF::NcVar::nc_CHUNKED ? shape : std::vector<std::size_t>{};
}

/// A compressed chunk that spans many records is unpacked anew for each, unless it fits the cache. Room for
/// more than the chunks of one record would only fill up with records that the run has passed.
void size_chunk_cache(const netCDF::NcVar& variable, const Layout& layout) {
  constexpr double most_bytes = 64 << 20;
  constexpr std::size_t hash_slots = 4133;
  const auto chunk = chunk_shape(variable);
  if (chunk.empty()) {
    return;
  }
  double bytes = variable.getType().getSize();
  for (std::size_t n = 0; n < chunk.size(); ++n) {
    const bool horizontal =
        n == position_of(layout.x.dimension, variable) || n == position_of(layout.y.dimension, variable);
    const double points = horizontal ? variable.getDim(static_cast<int>(n)).getSize() : 1;
    bytes *= std::ceil(points / chunk[n]) * chunk[n];
  }
  netCDF::ncCheck(
      nc_set_var_chunk_cache(variable.getParentGroup().getId(), variable.getId(),
                             static_cast<std::size_t>(std::min(bytes, most_bytes)), hash_slots, 0.75F),
      __FILE__, __LINE__);
}

FileAxis describe_axis(const netCDF::NcVar& variable, const LayoutAxis& axis, AxisRole role,
                       bool curvilinear) {
  FileAxis described{axis.dimension.getName(), axis.dimension.getSize()};
  if (const auto chunks = chunk_shape(variable); !chunks.empty()) {
    described.chunk = std::max<std::size_t>(chunks.at(position_of(axis.dimension, variable)), 1);
  }
  if (axis.coordinate.isNull()) {
    return described;
  }
  described.name = axis.coordinate.getName();
  described.values = read_coordinates(axis);
  described.units = attribute_words(axis.coordinate, "units");
  described.geographic = is_geographic(evidence_for(axis.coordinate, role));
  for (std::size_t n = 0; n < described.size; ++n) {
    if (!std::isfinite(described.values[n]) && !curvilinear) {
      throw InputError("the coordinate {} has no value at its point {}, so the field cannot be placed",
                       described.name, n);
    }
  }
  return described;
}

std::string words_of(const netCDF::NcVar& variable, std::initializer_list<const char*> attributes) {
  std::string words = lower_case(variable.getName());
  for (const char* attribute : attributes) {
    words += ' ' + attribute_words(variable, attribute);
  }
  return words;
}

SignClaim sign_claim(const netCDF::NcVar& variable) {
  if (const auto positive = attribute_words(variable, "positive"); is_one_of(positive, {"up", "down"})) {
    return positive == "up" ? SignClaim::up : SignClaim::down;
  }
  const std::string words = words_of(variable, {"standard_name", "long_name"});
  const bool up = holds_any(words, {"elevation", "relief", "altitude", "height"});
  if (up == holds_any(words, {"depth"})) {
    return SignClaim::none;
  }
  return up ? SignClaim::up : SignClaim::named_down;
}

Components declared_components(const netCDF::NcVar& variable, const GriddedInfo& info) {
  if (const auto flag = attribute_numbers(variable, "GRIB_uvRelativeToGrid"); !flag.empty()) {
    return flag.front() == 0 ? Components::earth : Components::grid;
  }
  if (!attribute_words(variable, "param").empty() || !attribute_numbers(variable, "code").empty()) {
    return Components::automatic;  // CDO calls any wind that it took from GRIB eastward or northward
  }
  const std::string standard_name = '_' + attribute_words(variable, "standard_name");
  if (holds_any(standard_name, {"_x_", "_y_", "grid_eastward", "grid_northward"})) {
    return Components::grid;
  }
  if (holds_any(info.description, {"eastward", "northward", "earth", "umet", "vmet"})) {
    return Components::earth;
  }
  // WRF and ROMS do not say so, but their vectors follow their grids.
  const bool wrf_or_roms =
      is_one_of(info.name, {"U10", "V10"}) ||
      std::ranges::any_of(variable.getDims(), [](const auto& dimension) {
        return dimension.getName().starts_with("west_east") || dimension.getName().starts_with("xi_");
      });
  return wrf_or_roms && info.geometry.curvilinear ? Components::grid : Components::automatic;
}

/// From a coordinate of one height or pressure. Empty if there is none, or if it is the 10 m of surface
/// winds.
std::string level_aloft(const netCDF::NcVar& variable) {
  for (const auto& level : numeric_variables(variable.getParentGroup())) {
    const bool is_own = lists_coordinate(variable, level) ||
                        std::ranges::count(variable.getDims(), level.getName(), &netCDF::NcDim::getName) > 0;
    if (!is_own || !extended_dimensions(level).empty()) {
      continue;
    }
    const std::string units = attribute_words(level, "units");
    double value = 0;
    level.getVar(&value);
    const bool is_height = holds_any(words_of(level, {"standard_name"}), {"height", "altitude"}) ||
                           attribute_words(level, "positive") == "up";
    if (unit_in_si(units, Dimension::pressure) ||
        (is_height && value * unit_in_si(units, Dimension::length).value_or(0) > 10.5)) {
      return fmt::format("{:g} {}", value, units);
    }
  }
  return "";
}

struct Slab {
  std::size_t record = 0;
  std::size_t version = 0;
  IndexRange x;
  IndexRange y;
};

/// `variable` may be the field, its mask or one of its maps of coordinates.
std::vector<double> read_slab(const netCDF::NcVar& variable, const Packing& packing, const Layout& layout,
                              const Slab& slab) {
  const std::size_t leads = layout.lead.size();
  const std::array wanted{std::pair{layout.x.dimension, slab.x},
                          std::pair{layout.y.dimension, slab.y},
                          std::pair{layout.time.dimension, IndexRange{slab.record / leads, 1}},
                          std::pair{layout.lead.dimension, IndexRange{slab.record % leads, 1}},
                          std::pair{layout.members.dimension, IndexRange{layout.member, 1}},
                          std::pair{layout.versions.dimension, IndexRange{slab.version, 1}}};
  std::vector<std::size_t> start(variable.getDimCount(), 0);
  std::vector<std::size_t> count(start.size(), 1);
  for (const auto& [dimension, range] : wanted) {
    if (const auto position = position_of(dimension, variable); position < start.size()) {
      start[position] = range.start;
      count[position] = range.count;
    }
  }
  std::vector<double> stored(slab.x.count * slab.y.count);
  variable.getVar(start, count, stored.data());
  packing.unpack(stored);
  if (position_of(layout.y.dimension, variable) < position_of(layout.x.dimension, variable)) {
    return stored;
  }
  std::vector<double> transposed(stored.size());
  for (std::size_t j = 0; j < slab.y.count; ++j) {
    for (std::size_t i = 0; i < slab.x.count; ++i) {
      transposed[j * slab.x.count + i] = stored[i * slab.y.count + j];
    }
  }
  return transposed;
}

class NetcdfVariable : public GriddedVariable {
 public:
  NetcdfVariable(std::shared_ptr<netCDF::NcFile> file, const std::filesystem::path& path,
                 const FileField& spec, GriddedUse use)
      : file_(std::move(file)),
        variable_(choose_variable(*file_, spec.variable, use.relief)),
        packing_(Packing::of_field(variable_)),
        layout_(find_layout(variable_, spec, use.spherical, path)),
        times_(variable_, layout_, spec) {
    size_chunk_cache(variable_, layout_);
    info_.path = path;
    info_.name = variable_.getName();
    info_.units = trimmed(text_attribute(variable_, "units").value_or(attribute_words(variable_, "units")));
    info_.description =
        words_of(variable_, {"standard_name", "long_name", "description", "level", "level_desc"});
    info_.sign = sign_claim(variable_);
    info_.unwritten_records = times_.unwritten_records();
    info_.members = layout_.members.size();
    info_.records = layout_.time.size() * layout_.lead.size() - info_.unwritten_records;
    if (!layout_.time.dimension.isNull() && layout_.lead.dimension.isNull()) {
      info_.record_dimension = layout_.time.dimension.getName();
    }
    info_.dated = times_.dated();
    info_.ends_at_date = attribute_words(variable_, "GRIB_stepType") == "avg";
    // ERA5's ensemble has sums of three hours, and other models of ECMWF's give their leads.
    info_.sums_each_hour = attribute_words(variable_, "GRIB_stepType") == "accum" && info_.members == 1 &&
                           is_one_of(info_.name, {"ewss", "nsss", "tp"});
    info_.level_aloft = level_aloft(variable_);
    if (const auto crs = variable_.getParentGroup().getAtt("crs");
        !crs.isNull() && crs.getType() == netCDF::ncChar) {
      crs.getValues(info_.stated_crs);
    }
    const std::string positive = attribute_words(variable_, "positive");
    if (positive == "up" || (positive != "down" && holds_any(info_.description, {"upward"}))) {
      info_.flux = FluxSign::upward;
    }
    info_.description += positive == "down" ? " downward" : "";
    describe_geometry(spec, use.spherical);
    if (use.relief && spec.units.empty()) {
      const std::string own = grid_mapping_wkt(variable_);
      obey_vertical_crs(info_, holds_any(own, {"VERT"}) ? own : "");  // so that GDAL is loaded only if needed
      obey_vertical_crs(info_, spec.crs);
    }
    info_.components = declared_components(variable_, info_);
    if (use.masked) {
      find_sea_mask();
    }
  }

  std::vector<RecordTime> record_times() const override {
    return reading(info_.path, [&] { return naming_file(info_.path, [&] { return times_.read(); }); });
  }

  std::vector<double> read(std::size_t record, IndexRange x, IndexRange y) const override {
    return reading(info_.path, [&] {
      auto values = read_slab(variable_, packing_, layout_, {record, 0, x, y});
      for (std::size_t version = 1; version < layout_.versions.size(); ++version) {
        std::ranges::transform(values, read_slab(variable_, packing_, layout_, {record, version, x, y}),
                               values.begin(),
                               [](double found, double other) { return std::isnan(found) ? other : found; });
      }
      if (!sea_mask_.isNull()) {
        std::ranges::transform(
            values, read_slab(sea_mask_, Packing::of_field(sea_mask_), layout_, {record, 0, x, y}),
            values.begin(), [](double value, double sea) { return sea >= 0.5 ? value : NAN; });
      }
      return values;
    });
  }

  std::vector<Position> positions(IndexRange x, IndexRange y) const override {
    return layout_.curvilinear ? reading(info_.path, [&] { return map_positions(0, x, y); })
                               : GriddedVariable::positions(x, y);
  }

 private:
  std::vector<Position> map_positions(std::size_t record, IndexRange x, IndexRange y) const {
    const auto map_of = [&](const netCDF::NcVar& coordinate) {
      return read_slab(coordinate, Packing::of_coordinate(coordinate), layout_, {record, 0, x, y});
    };
    std::vector<Position> points(x.count * y.count);
    std::ranges::transform(map_of(layout_.x.coordinate), map_of(layout_.y.coordinate), points.begin(),
                           [](double east, double north) {
                             return Position{east, north};
                           });
    return points;
  }

  void describe_geometry(const FileField& spec, bool spherical) {
    FileGeometry& geometry = info_.geometry;
    geometry = {describe_axis(variable_, layout_.x, AxisRole::x, layout_.curvilinear),
                describe_axis(variable_, layout_.y, AxisRole::y, layout_.curvilinear), layout_.curvilinear};
    if (geometry.curvilinear) {
      const Position first = map_positions(0, {0, 1}, {0, 1}).front();
      const Position last = map_positions(info_.records - 1, {0, 1}, {0, 1}).front();
      if (std::abs(first.x - last.x) + std::abs(first.y - last.y) > 0) {
        throw InputError("its grid moves from record to record. Use the fixed grid that it is nested in");
      }
    } else if (spherical && !layout_.x.coordinate.isNull()) {
      const bool rotated = attribute_words(layout_.x.coordinate, "standard_name") == "grid_longitude" ||
                           geometry.x.name == "rlon";
      const bool degrees = geometry.x.geographic || geometry.x.units.starts_with("deg");
      geometry.crs = spec.crs;
      if (spec.crs.empty() && (rotated || !degrees)) {
        geometry.crs =
            grid_mapping_crs(variable_, unit_in_si(geometry.x.units, Dimension::length).value_or(1));
      }
      if (rotated && geometry.crs.empty()) {
        throw InputError(
            "its grid has a rotated pole, but it does not say where. Describe the grid with `crs:`");
      }
    }
  }

  void find_sea_mask() {
    const std::string named = attribute_words(variable_, "swsim_sea_mask");
    const auto mask = named.empty()
                          ? find_mask(variable_, layout_.x.dimension.getId(), layout_.y.dimension.getId())
                          : variable_.getParentGroup().getVar(named);
    if (!mask.isNull() && (!named.empty() || is_sea_mask(mask))) {
      sea_mask_ = mask;
      info_.sea_mask = mask.getName();
    } else if (!mask.isNull()) {
      info_.unclear_mask = mask.getName();
    }
  }

  std::shared_ptr<netCDF::NcFile> file_;
  netCDF::NcVar variable_;
  Packing packing_;
  Layout layout_;
  NetcdfTimes times_;
  netCDF::NcVar sea_mask_;
};

}  // namespace

std::unique_ptr<GriddedVariable> open_netcdf_variable(const std::filesystem::path& path,
                                                      const FileField& spec, GriddedUse use) {
  const auto file = shared_handle(path);
  return reading(path, [&] {
    return naming_file(path, [&]() -> std::unique_ptr<GriddedVariable> {
      if (auto flat = open_gmt_grid(file, path, spec)) {
        return flat;
      }
      return std::make_unique<NetcdfVariable>(file, path, spec, use);
    });
  });
}

}  // namespace swsim
