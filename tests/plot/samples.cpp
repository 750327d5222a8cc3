#include "tests/plot/samples.hpp"

#include <cairo.h>
#include <gif_lib.h>
#include <netcdf.h>

#include <stdexcept>

#include "sim/model/variables.hpp"

namespace swsim::test {
namespace {

void require_netcdf(int status) {
  if (status != NC_NOERR) {
    throw std::runtime_error(nc_strerror(status));
  }
}

int add_variable(int file, const char* name, const std::vector<const char*>& axes, nc_type type,
                 const std::string& units) {
  std::vector<int> dimensions(axes.size());
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    require_netcdf(nc_inq_dimid(file, axes[axis], &dimensions[axis]));
  }
  int id = 0;
  require_netcdf(nc_def_var(file, name, type, static_cast<int>(axes.size()), dimensions.data(), &id));
  require_netcdf(nc_put_att_text(file, id, "units", units.size(), units.data()));
  return id;
}

/// Repeats `values` to fill the variable.
void add_values(int file, const char* name, const std::vector<const char*>& axes, const std::string& units,
                const std::vector<double>& values) {
  std::vector<double> repeated(200);
  for (std::size_t index = 0; index < repeated.size(); ++index) {
    repeated[index] = values[index % values.size()];
  }
  require_netcdf(nc_put_var_double(file, add_variable(file, name, axes, NC_FLOAT, units), repeated.data()));
}

void add_axis(int file, const char* name, const std::string& units, const std::vector<double>& values) {
  require_netcdf(nc_def_dim(file, name, values.size(), nullptr));
  add_values(file, name, {name}, units, values);
}

}  // namespace

void write_sample(const std::filesystem::path& path, int format) {
  constexpr double none = fill_value;
  const std::string since = "seconds since 2008-09-10 00:00:00";
  int file = 0;
  require_netcdf(nc_create(path.c_str(), NC_NETCDF4, &file));
  if (format > 0) {
    require_netcdf(nc_put_att_int(file, NC_GLOBAL, "swsim_format", NC_INT, 1, &format));
  }
  add_axis(file, "time", since, {0, 21600, 43200});
  add_axis(file, "lat", "degrees_north", {59.5, 60.5, 61.5});
  add_axis(file, "lon", "degrees_east", {-97.5, -96.5, -95.5, -94.5});
  add_axis(file, "lon_u", "degrees_east", {-98, -97, -96, -95, -94});
  add_axis(file, "eta1_max_threshold", "m", {1, 2.5});
  add_values(file, "depth", {"lat", "lon"}, "m", {90, 90, 90, 90, 90, 90, 90, 90, 0, 9, 9, 9});

  const std::vector<const char*> map{"time", "lat", "lon"};
  std::vector<double> surface;
  for (const double r : {0, 1, 2}) {
    surface.insert(surface.end(), {-r, 0, 0, r / 2, 0, 0, 0, 0, none, 0, 0, 0});
  }
  add_values(file, "eta1", map, "m", surface);
  add_values(file, "h2", map, "m", {10, 20, 30, 40, 50, 60, 70, 80, none, none, none, none});
  add_values(file, "u1", map, "m s-1", {0});
  add_values(file, "v1", map, "m s-1", {0.5});
  add_values(file, "hu1", {"time", "lat", "lon_u"}, "m2 s-1", {0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0});
  std::vector<double> chances(12, 1);
  chances.resize(24, 0);
  add_values(file, "eta1_max_exceedance", {"time", "eta1_max_threshold", "lat", "lon"}, "1", chances);

  add_values(file, "eta1_M2_amplitude", {"lat", "lon"}, "m", {1, 2, 3, 4, none, 2, 3, 4, none, 2, 3, 4});

  add_axis(file, "member", "1", {0, 1, 2});
  add_axis(file, "series_time", since, {0, 21600, 43200});
  require_netcdf(nc_def_dim(file, "station", 2, nullptr));
  require_netcdf(nc_def_dim(file, "name_length", 4, nullptr));
  const int names = add_variable(file, "station_name", {"station", "name_length"}, NC_CHAR, "");
  require_netcdf(nc_put_var_text(file, names, "B,C\0Cape"));
  add_values(file, "station_eta1", {"member", "series_time", "station"}, "m",
             {0, 10, 1, 11, 2, 12, 1, 11, 2, 12, 3, 13, 2, 12, 3, 13, none, none});
  add_values(file, "energy", {"member", "series_time"}, "J", {0, 1e15, 3e15});
  require_netcdf(nc_close(file));
}

plot::Raster read_png(const std::filesystem::path& path) {
  cairo_surface_t* const image = cairo_image_surface_create_from_png(path.c_str());
  plot::Raster raster{cairo_image_surface_get_width(image), cairo_image_surface_get_height(image), {}};
  const auto* const pixels = reinterpret_cast<const plot::Colour*>(cairo_image_surface_get_data(image));
  for (int index = 0; index < raster.width * raster.height; ++index) {
    raster.pixels.push_back(pixels[index] & 0xffffff);
  }
  cairo_surface_destroy(image);
  return raster;
}

std::vector<plot::Raster> read_gif(const std::filesystem::path& path) {
  GifFileType* const gif = DGifOpenFileName(path.c_str(), nullptr);
  if (gif == nullptr || DGifSlurp(gif) != GIF_OK) {
    throw std::runtime_error("not a GIF: " + path.string());
  }
  std::vector<plot::Raster> frames;
  plot::Raster screen{gif->SWidth, gif->SHeight, std::vector<plot::Colour>(gif->SWidth * gif->SHeight)};
  for (int frame = 0; frame < gif->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, frame, &control);
    for (std::size_t pixel = 0; pixel < screen.pixels.size(); ++pixel) {
      if (const int index = gif->SavedImages[frame].RasterBits[pixel]; index != control.TransparentColor) {
        const GifColorType& colour = gif->SColorMap->Colors[index];
        screen.pixels[pixel] = colour.Red << 16 | colour.Green << 8 | colour.Blue;
      }
    }
    frames.push_back(screen);
  }
  DGifCloseFile(gif, nullptr);
  return frames;
}

plot::Colour pixel_at(const plot::Raster& raster, plot::Point place) {
  return raster.pixels.at(static_cast<int>(place.y) * raster.width + static_cast<int>(place.x));
}

}  // namespace swsim::test
