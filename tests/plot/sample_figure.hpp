#pragma once

#include "sim/core/errors.hpp"
#include "sim/plot/figures/map_figure.hpp"
#include "tests/plot/samples.hpp"
#include "tests/support/scratch.hpp"

namespace swsim::plot {

using test::pixel_at;

/// Figures of the file of write_sample().
struct SampleFigure {
  SampleFigure() {
    request.input = folder / "sample.nc";
    request.output = folder / "figure.png";
    request.magnification = 1;
    test::write_sample(request.input);
  }

  Raster draw() {
    make_figure(request, reporter);
    return test::read_png(request.output);
  }

  Colour at(const Raster& picture, double lon, double lat) const {
    return pixel_at(picture, view.place(lon, lat));
  }

  std::string refusal() {
    try {
      make_figure(request, reporter);
    } catch (const InputError& error) {
      return std::filesystem::exists(request.output) ? "wrote a figure" : error.what();
    }
    return "accepted";
  }

  test::ScratchFolder folder;
  Request request;
  test::RecordingReporter reporter;
  Viewport view = lay_out_map({-98, -94}, {59, 62}, true).view;
  ColourMap diverging = ColourMap::diverging();
  ColourMap sequential = ColourMap::sequential();
};

}  // namespace swsim::plot
