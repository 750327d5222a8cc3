#include "sim/io/input/gridded_variable.hpp"

#include <array>
#include <cmath>
#include <map>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/input/attributes.hpp"
#include "sim/io/input/axis_roles.hpp"
#include "sim/io/input/layout.hpp"
#include "sim/io/input/packing.hpp"
#include "sim/io/input/time_units.hpp"
#include "sim/io/input/variable_choice.hpp"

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

/// As `reading`, and puts the file's name before the reader's own complaints.
template <typename Action>
auto interpreting(const std::filesystem::path& path, Action action) {
  return reading(path, [&] {
    try {
      return action();
    } catch (const InputError& error) {
      throw InputError("{}: {}", path.string(), error.what());
    }
  });
}

/// The length of a chunk along each dimension. Empty if the variable is not chunked.
std::vector<std::size_t> chunk_shape(const netCDF::NcVar& variable) {
  auto mode = netCDF::NcVar::nc_CONTIGUOUS;
  std::vector<std::size_t> shape(variable.getDimCount());
  variable.getChunkingParameters(mode, shape);
  return mode == netCDF::NcVar::nc_CHUNKED ? shape : std::vector<std::size_t>{};
}

/// One past the last if the dimension is null or not the variable's.
std::size_t position_of(const netCDF::NcDim& dimension, const netCDF::NcVar& variable) {
  const auto dimensions = variable.getDims();
  return dimension.isNull() ? dimensions.size()
                            : std::ranges::find(dimensions, dimension) - dimensions.begin();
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
    const bool is_time = n == position_of(layout.time.dimension, variable);
    const double points = is_time ? 1 : variable.getDim(static_cast<int>(n)).getSize();
    bytes *= std::ceil(points / chunk[n]) * chunk[n];
  }
  netCDF::ncCheck(
      nc_set_var_chunk_cache(variable.getParentGroup().getId(), variable.getId(),
                             static_cast<std::size_t>(std::min(bytes, most_bytes)), hash_slots, 0.75F),
      __FILE__, __LINE__);
}

FileAxis describe_axis(const netCDF::NcVar& variable, const LayoutAxis& axis, AxisRole role) {
  FileAxis described;
  described.name = axis.dimension.getName();
  described.size = axis.dimension.getSize();
  if (const auto chunks = chunk_shape(variable); !chunks.empty()) {
    described.chunk = std::max<std::size_t>(chunks.at(position_of(axis.dimension, variable)), 1);
  }
  if (!axis.coordinate.isNull()) {
    described.name = axis.coordinate.getName();
    described.values = read_coordinates(axis);
    described.units = attribute_words(axis.coordinate, "units");
    described.geographic = is_geographic(evidence_for(axis.coordinate, role));
  }
  return described;
}

std::string description_of(const netCDF::NcVar& variable) {
  return lower_case(variable.getName()) + ' ' + attribute_words(variable, "standard_name") + ' ' +
         attribute_words(variable, "long_name");
}

SignClaim sign_claim(const netCDF::NcVar& variable) {
  if (const auto positive = attribute_words(variable, "positive"); is_one_of(positive, {"up", "down"})) {
    return positive == "up" ? SignClaim::up : SignClaim::down;
  }
  const std::string words = description_of(variable);
  const bool up = holds_any(words, {"elevation", "relief", "altitude", "height"});
  if (up == holds_any(words, {"depth"})) {
    return SignClaim::none;
  }
  return up ? SignClaim::up : SignClaim::named_down;
}

struct Slab {
  std::size_t record = 0;
  std::size_t version = 0;
  IndexRange x;
  IndexRange y;
};

std::vector<double> read_slab(const netCDF::NcVar& variable, const Layout& layout, const Slab& slab) {
  const std::array wanted{std::pair{layout.x.dimension, slab.x}, std::pair{layout.y.dimension, slab.y},
                          std::pair{layout.time.dimension, IndexRange{slab.record, 1}},
                          std::pair{layout.versions, IndexRange{slab.version, 1}}};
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
  Packing::of_field(variable).unpack(stored);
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

}  // namespace

struct GriddedVariable::Handles {
  std::shared_ptr<netCDF::NcFile> file;
  netCDF::NcVar variable;
  netCDF::NcVar sea_mask;
  Layout layout;
};

GriddedVariable::GriddedVariable(const FileField& spec, bool spherical, bool masked)
    : path_(spec.path), handles_(std::make_unique<Handles>()) {
  handles_->file = shared_handle(path_);
  interpreting(path_, [&] {
    const auto& variable = handles_->variable = choose_variable(*handles_->file, spec.variable);
    const auto& layout = handles_->layout = find_layout(variable, spec, spherical);
    size_chunk_cache(variable, layout);
    info_.name = variable.getName();
    info_.units = trimmed(text_attribute(variable, "units").value_or(""));
    info_.description = description_of(variable);
    info_.sign = sign_claim(variable);
    info_.x = describe_axis(variable, layout.x, AxisRole::x);
    info_.y = describe_axis(variable, layout.y, AxisRole::y);
    info_.records = layout.time.dimension.isNull() ? 1 : layout.time.dimension.getSize();
    info_.dated = !layout.time.coordinate.isNull() &&
                  holds_any(attribute_words(layout.time.coordinate, "units"), {" since "});
    if (masked) {
      const auto mask = find_mask(variable, layout.x.dimension.getId(), layout.y.dimension.getId());
      if (!mask.isNull() && is_sea_mask(mask)) {
        handles_->sea_mask = mask;
        info_.sea_mask = mask.getName();
      } else if (!mask.isNull()) {
        info_.unclear_mask = mask.getName();
      }
    }
  });
}

GriddedVariable::~GriddedVariable() = default;

std::vector<RecordDate> GriddedVariable::record_dates() const {
  return interpreting(path_, [&] {
    const LayoutAxis& time = handles_->layout.time;
    const bool numbered = !time.coordinate.isNull();
    const std::string units = numbered ? attribute_words(time.coordinate, "units") : "";
    std::vector<RecordDate> dates;
    if (info_.records == 12 && is_one_of(units, {"", "1", "month", "months"})) {
      for (int month = 0; month < 12; ++month) {
        dates.push_back({add_months({}, month + 0.5, Calendar::no_leap), Calendar::no_leap});
      }
      return dates;
    }
    if (units.empty()) {
      throw InputError(
          "its records have no dates. Choose `time: first`, `last` or `mean`, or name a coordinate "
          "that has them with `axes: {{time: NAME}}`");
    }
    const TimeUnits meaning(units, calendar_named(attribute_words(time.coordinate, "calendar")));
    for (const double value : read_coordinates(time)) {
      dates.push_back(meaning.date_of(value));
    }
    return dates;
  });
}

std::vector<double> GriddedVariable::read(std::size_t record, IndexRange x, IndexRange y) const {
  return reading(path_, [&] {
    const Layout& layout = handles_->layout;
    auto values = read_slab(handles_->variable, layout, {record, 0, x, y});
    const std::size_t versions = layout.versions.isNull() ? 1 : layout.versions.getSize();
    for (std::size_t version = 1; version < versions; ++version) {
      std::ranges::transform(values, read_slab(handles_->variable, layout, {record, version, x, y}),
                             values.begin(),
                             [](double found, double other) { return std::isnan(found) ? other : found; });
    }
    if (!handles_->sea_mask.isNull()) {
      std::ranges::transform(values, read_slab(handles_->sea_mask, layout, {record, 0, x, y}), values.begin(),
                             [](double value, double sea) { return sea >= 0.5 ? value : NAN; });
    }
    return values;
  });
}

}  // namespace swsim
