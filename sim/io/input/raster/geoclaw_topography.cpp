// GeoClaw's topography of types 2 and 3. It is like ESRI ASCII, but a number may stand before its name, and
// `xlower` is the place of a point, not of a corner.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

#include "sim/core/typed_text.hpp"
#include "sim/io/input/formats.hpp"
#include "sim/io/input/raster/gdal_access.hpp"

namespace swsim {
namespace {

struct GeoclawHeader {
  std::array<std::vector<double>, 6>
      numbers{};  ///< columns, rows, x, y, one or two steps, and the no-data value
  std::array<std::string, 6> names{};
  bool has_number_first = false;
};

/// Absent unless the six lines each hold a number, and are not ESRI's own.
std::optional<GeoclawHeader> read_geoclaw_header(std::istream& file) {
  GeoclawHeader header;
  for (std::size_t n = 0; n < header.names.size(); ++n) {
    std::array<char, 256> line{};
    file.getline(line.data(), line.size());
    std::istringstream words(lower_case(line.data()));
    for (std::string word; words >> word;) {
      std::string_view rest = word;
      if (const auto number = take_number(rest); number && rest.empty()) {
        header.has_number_first = header.has_number_first || header.names.at(n).empty();
        header.numbers.at(n).push_back(*number);
      } else {
        header.names.at(n) += word;
      }
    }
    if (header.numbers.at(n).empty() || header.numbers.at(n).size() > (n == 4 ? 2 : 1)) {
      return std::nullopt;
    }
  }
  const bool is_esri = !header.has_number_first && holds_any(header.names[2], {"corner", "center"});
  return !is_esri && holds_any(header.names[0], {"ncols", "mx", "nx"}) ? std::optional(header) : std::nullopt;
}

class GeoclawTopography : public GriddedVariable {
 public:
  GeoclawTopography(std::istream& file, const GeoclawHeader& header, const std::filesystem::path& path,
                    const FileField& spec) {
    const auto& [columns, rows, x, y, steps, no_data] = header.numbers;
    for (std::string word; file >> word;) {
      std::string_view rest = word;
      const auto value = take_number(rest);
      if ((!value || !rest.empty()) && lower_case(word) != "nan") {
        throw InputError("its value number {} is {}, which is no number", values_.size() + 1, excerpt(word));
      }
      values_.push_back(value == no_data[0] ? NAN : value.value_or(NAN));
    }
    if (columns[0] < 1 || rows[0] < 1 ||
        std::floor(columns[0]) * std::floor(rows[0]) != static_cast<double>(values_.size())) {
      throw InputError("it is truncated or damaged: it has {} values for {:g} by {:g} points", values_.size(),
                       columns[0], rows[0]);
    }
    RasterLayout layout;
    layout.columns = static_cast<std::size_t>(columns[0]);
    layout.rows = static_cast<std::size_t>(rows[0]);
    layout.block = {layout.columns, 1};
    const double to_corner = holds_any(header.names[2], {"corner"}) ? 0 : 0.5;
    layout.placement = {x[0] - to_corner * steps.front(),
                        steps.front(),
                        0,
                        y[0] + (layout.rows - to_corner) * steps.back(),
                        0,
                        -steps.back()};
    chosen_member(spec, 1, "topography");
    info_.path = path;
    info_.is_netcdf = false;
    info_.name = info_.description = "topography";
    info_.geometry = raster_geometry(layout, spec.crs);
    obey_vertical_crs(info_, spec.crs);
  }

  std::vector<double> read(std::size_t /*record*/, IndexRange x, IndexRange y) const override {
    std::vector<double> block;
    for (std::size_t row = y.start; row < y.start + y.count; ++row) {
      std::copy_n(&values_[row * info_.geometry.x.size + x.start], x.count, std::back_inserter(block));
    }
    return block;
  }

 private:
  std::vector<double> values_;  ///< the northernmost row first
};

}  // namespace

std::unique_ptr<GriddedVariable> open_geoclaw_topography(const std::filesystem::path& path,
                                                         const FileField& spec) {
  std::ifstream file(path);
  const auto header = read_geoclaw_header(file);
  return header ? naming_file(path,
                              [&] { return std::make_unique<GeoclawTopography>(file, *header, path, spec); })
                : nullptr;
}

}  // namespace swsim
