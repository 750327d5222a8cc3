// GeoTIFF, ESRI ASCII and the other formats that hold one map a band.
#include <fstream>

#include "sim/core/typed_text.hpp"
#include "sim/io/input/formats.hpp"
#include "sim/io/input/raster/gdal_access.hpp"

namespace swsim {
namespace {

/// A band goes by its description, or by its number from 1 as GDAL's tools count.
int choose_band(const Raster& raster, int bands, const std::string& wanted) {
  std::string names;
  for (int band = 0; band < bands; ++band) {
    const std::string name = raster.band_name(band);
    const std::string number = std::to_string(band + 1);
    if (wanted.empty() ? bands == 1
                       : is_one_of(lower_case(wanted), {lower_case(name), number, "band" + number})) {
      return band;
    }
    names += (band == 0 ? "" : ", ") + (name.empty() ? number : name);
  }
  throw InputError("{}. Set `variable:` to one of: {}",
                   wanted.empty() ? "it holds several bands" : "it has no band " + excerpt(wanted), names);
}

/// From the line "Zunits FEET" of an Arc/Info projection file, which GDAL ignores. A number there is the
/// count of units in a metre.
std::string arc_info_height_unit(std::filesystem::path path) {
  for (const char* extension : {".prj", ".PRJ"}) {
    std::error_code unreadable;
    std::ifstream file(is_regular_file(path.replace_extension(extension), unreadable) ? path : "");
    for (std::string word; file >> word;) {
      if (lower_case(word) == "zunits" && file >> word && lower_case(word) != "no") {
        std::string_view digits = word;
        const auto per_metre = take_number(digits);
        return per_metre ? fmt::format("{} m", 1 / *per_metre) : word;
      }
    }
  }
  return "";
}

class RasterVariable : public GriddedVariable {
 public:
  RasterVariable(std::unique_ptr<Raster> raster, const std::filesystem::path& path, const FileField& spec,
                 GriddedUse use)
      : raster_(std::move(raster)) {
    const RasterLayout layout = raster_->layout();
    if (layout.is_picture && spec.variable.empty()) {
      throw InputError(
          "it is a picture in colours, not a grid of values. Fetch the data that it was drawn from");
    }
    band_ = choose_band(*raster_, layout.bands, spec.variable);
    info_.path = path;
    info_.is_netcdf = false;
    info_.name = raster_->band_name(band_);
    info_.description = lower_case(info_.name);
    info_.name = info_.name.empty() ? fmt::format("band {}", band_ + 1) : info_.name;
    info_.units = raster_->band_units(band_);
    for (const char* key : {"UNITS", "ELEVATION_UNITS"}) {
      info_.units = info_.units.empty() ? raster_->band_metadata(band_, key) : info_.units;
    }
    if (use.relief && spec.units.empty()) {
      obey_vertical_crs(info_, layout.crs);
      obey_vertical_crs(info_, spec.crs);
      obey_height_unit(info_, arc_info_height_unit(path), "its .prj file");
    }
    info_.geometry = raster_geometry(layout, spec.crs);
    chosen_member(spec, 1, info_.name);
  }

  std::vector<double> read(std::size_t /*record*/, IndexRange x, IndexRange y) const override {
    std::vector<double> values(x.count * y.count);
    reading_raster(info_.path, [&] { raster_->read(band_, {x.start, y.start, x.count, y.count}, values); });
    return values;
  }

 private:
  std::unique_ptr<Raster> raster_;
  int band_ = 0;
};

}  // namespace

std::unique_ptr<GriddedVariable> open_raster_variable(const std::filesystem::path& path,
                                                      const FileField& spec, GriddedUse use) {
  auto raster = reading_raster(path, [&] { return open_raster(path); });
  if (!raster) {
    throw InputError(
        "{} is not a NetCDF file, nor GRIB, GeoTIFF, ESRI ASCII or another raster that swsim reads. Unpack "
        "it if it is an archive",
        path.string());
  }
  return reading_raster(path,
                        [&] { return std::make_unique<RasterVariable>(std::move(raster), path, spec, use); });
}

}  // namespace swsim
