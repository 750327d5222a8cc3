#include "sim/plot/drawing/canvas.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <cairo.h>

#include <array>
#include <iterator>
#include <numbers>

#include "sim/core/errors.hpp"

namespace swsim::plot {

template <auto destroy>
struct CairoDeleter {
  void operator()(auto* object) const { destroy(object); }
};
using Surface = std::unique_ptr<cairo_surface_t, CairoDeleter<cairo_surface_destroy>>;

namespace {

constexpr Colour opaque = 0xff000000;
constexpr double capital_height = 0.73;  // of the font size

void require_success(cairo_status_t status) {
  if (status == CAIRO_STATUS_INVALID_STRING) {
    throw InputError("a title or a name for the figure is not UTF-8 text");
  }
  if (status == CAIRO_STATUS_INVALID_SIZE) {
    throw InputError("the figure is too large; ask for fewer panels, or a lower --scale");
  }
  if (status != CAIRO_STATUS_SUCCESS) {
    throw MachineError("cannot draw the figure: {}", cairo_status_to_string(status));
  }
}

cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned length) {
  static_cast<std::string*>(bytes)->append(data, data + length);
  return CAIRO_STATUS_SUCCESS;
}

Colour* row_of(const Surface& image, int row) {
  return reinterpret_cast<Colour*>(cairo_image_surface_get_data(image.get()) +
                                   std::ptrdiff_t{row} * cairo_image_surface_get_stride(image.get()));
}

Surface make_surface(Size size, Format format, std::string& bytes) {
  if (format == Format::pdf) {
    return Surface(cairo_pdf_surface_create_for_stream(append_bytes, &bytes, size.width, size.height));
  }
  if (format == Format::svg) {
    return Surface(cairo_svg_surface_create_for_stream(append_bytes, &bytes, size.width, size.height));
  }
  return Surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(std::ceil(size.width)),
                                            static_cast<int>(std::ceil(size.height))));
}

std::string without_controls(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
  return text;
}

Path corners_of(const Box& box) {
  return {{box.left, box.top}, {box.right(), box.top}, {box.right(), box.bottom()}, {box.left, box.bottom()}};
}

}  // namespace

struct Canvas::Cairo {
  Format format;
  std::string bytes;
  Surface surface;
  std::unique_ptr<cairo_t, CairoDeleter<cairo_destroy>> context;

  void set_colour(Colour colour, double opacity = 1) const {
    cairo_set_source_rgba(context.get(), red_of(colour) / 255.0, green_of(colour) / 255.0,
                          blue_of(colour) / 255.0, opacity);
  }

  void trace(const std::vector<Path>& paths) const {
    cairo_new_path(context.get());
    for (const Path& path : paths) {
      cairo_new_sub_path(context.get());
      for (const Point& point : path) {
        cairo_line_to(context.get(), point.x, point.y);
      }
    }
  }
};

Canvas::Canvas(Size size, Format format, double magnification) : cairo_(std::make_unique<Cairo>()) {
  cairo_->format = format;
  cairo_->surface =
      make_surface({size.width * magnification, size.height * magnification}, format, cairo_->bytes);
  cairo_->context.reset(cairo_create(cairo_->surface.get()));
  cairo_t* const context = cairo_->context.get();
  require_success(cairo_status(context));
  cairo_scale(context, magnification, magnification);
  cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND);

  // Override the desktop's subpixel antialiasing and hinting, so that text is the same on every machine.
  cairo_font_options_t* const options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_set_font_options(context, options);
  cairo_font_options_destroy(options);
  cairo_select_font_face(context, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);

  cairo_->set_colour(background_colour);
  cairo_paint(context);
}

Canvas::~Canvas() = default;

void Canvas::stroke(const std::vector<Path>& paths, const Pen& pen) {
  cairo_t* const context = cairo_->context.get();
  const std::array dashes{pen.dash, 2.5 * pen.width};
  cairo_set_dash(context, dashes.data(), pen.dash > 0 ? 2 : 0, 0);
  cairo_set_line_width(context, pen.width);
  cairo_->set_colour(pen.colour, pen.opacity);
  cairo_->trace(paths);
  cairo_stroke(context);
}

void Canvas::fill(const std::vector<Path>& polygons, Colour colour, double opacity) {
  cairo_->set_colour(colour, opacity);
  cairo_->trace(polygons);
  cairo_fill(cairo_->context.get());
}

void Canvas::fill(const Box& box, Colour colour) { fill(std::vector<Path>{corners_of(box)}, colour); }

void Canvas::dot(Point centre, double diameter, Colour colour) {
  stroke({{centre, centre}}, {.colour = colour, .width = diameter});
}

void Canvas::outline(const Box& box) {
  Path ring = corners_of(box);
  ring.push_back(ring.front());
  stroke({ring}, {});
}

void Canvas::paint(const Raster& raster, const Box& box) {
  const Surface image(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster.width, raster.height));
  require_success(cairo_surface_status(image.get()));
  for (int row = 0; row < raster.height; ++row) {
    const auto first = raster.pixels.begin() + std::ptrdiff_t{row} * raster.width;
    std::transform(first, first + raster.width, row_of(image, row),
                   [](Colour colour) { return colour == Raster::clear ? 0 : colour | opaque; });
  }
  cairo_surface_mark_dirty(image.get());

  cairo_t* const context = cairo_->context.get();
  cairo_save(context);
  cairo_translate(context, box.left, box.top);
  cairo_scale(context, box.width / raster.width, box.height / raster.height);
  cairo_set_source_surface(context, image.get(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(context), CAIRO_FILTER_NEAREST);
  cairo_paint(context);
  cairo_restore(context);
}

void Canvas::write(const std::string& text, Point place, const TextStyle& style) {
  cairo_t* const context = cairo_->context.get();
  const double width = width_of(text, style.size);
  cairo_save(context);
  cairo_translate(context, place.x, place.y);
  cairo_rotate(context, style.upwards ? -std::numbers::pi / 2 : 0);
  const Point start{-style.anchor * width, capital_height * style.size / 2};
  if (style.halo) {
    cairo_move_to(context, start.x, start.y);
    cairo_text_path(context, without_controls(text).c_str());
    cairo_set_dash(context, nullptr, 0, 0);
    cairo_set_line_width(context, 2.5);
    cairo_->set_colour(background_colour, 0.85);
    cairo_stroke(context);
  }
  cairo_move_to(context, start.x, start.y);
  cairo_->set_colour(style.colour);
  cairo_show_text(context, without_controls(text).c_str());
  cairo_restore(context);
}

double Canvas::width_of(const std::string& text, double size) {
  cairo_text_extents_t extents{};
  cairo_set_font_size(cairo_->context.get(), size);
  cairo_text_extents(cairo_->context.get(), without_controls(text).c_str(), &extents);
  return extents.x_advance;
}

void Canvas::clip(const std::optional<Box>& box) {
  cairo_reset_clip(cairo_->context.get());
  if (box) {
    cairo_->trace({corners_of(*box)});
    cairo_clip(cairo_->context.get());
  }
}

Raster Canvas::raster() {
  require_success(cairo_status(cairo_->context.get()));
  cairo_surface_t* const surface = cairo_->surface.get();
  cairo_surface_flush(surface);
  Raster result{cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface), {}};
  for (int row = 0; row < result.height; ++row) {
    const Colour* const first = row_of(cairo_->surface, row);
    std::transform(first, first + result.width, std::back_inserter(result.pixels),
                   [](Colour pixel) { return pixel & ~opaque; });
  }
  return result;
}

std::string Canvas::finish() {
  require_success(cairo_status(cairo_->context.get()));
  cairo_surface_t* const surface = cairo_->surface.get();
  if (cairo_->format == Format::png) {
    require_success(cairo_surface_write_to_png_stream(surface, append_bytes, &cairo_->bytes));
  }
  cairo_surface_finish(surface);
  require_success(cairo_surface_status(surface));
  return std::move(cairo_->bytes);
}

}  // namespace swsim::plot
