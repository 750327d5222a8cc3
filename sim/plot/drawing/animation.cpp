#include "sim/plot/drawing/animation.hpp"

#include <gif_lib.h>

#include <array>
#include <unordered_map>
#include <utility>

#include "sim/core/errors.hpp"

namespace swsim::plot {
namespace {

constexpr int palette_size = 256;
/// The transparent index. Pixels that keep their colour from the frame before compress to little.
constexpr GifPixelType unchanged_pixel = palette_size - 1;

int append_gif_bytes(GifFileType* gif, const GifByteType* data, int length) {
  static_cast<std::string*>(gif->UserData)->append(data, data + length);
  return length;
}

int squared_distance(Colour a, Colour b) {
  const auto square = [](int value) { return value * value; };
  return square(red_of(a) - red_of(b)) + square(green_of(a) - green_of(b)) + square(blue_of(a) - blue_of(b));
}

}  // namespace

struct Animation::Encoder {
  std::string bytes;
  GifFileType* gif = nullptr;
  int delay = 0;  ///< hundredths of a second
  std::vector<Colour> palette;
  std::unordered_map<Colour, GifPixelType> nearest;
  std::vector<GifPixelType> shown;

  void check(int result) const {
    if (result == GIF_ERROR) {
      throw MachineError("cannot encode the GIF: {}", GifErrorString(gif->Error));
    }
  }

  GifPixelType index_of(Colour colour) {
    const auto [entry, is_new] = nearest.try_emplace(colour);
    if (is_new) {
      const auto distance = [colour](Colour other) { return squared_distance(colour, other); };
      entry->second = std::ranges::min_element(palette, {}, distance) - palette.begin();
    }
    return entry->second;
  }

  void write_header(const Raster& frame) const {
    std::array<GifColorType, palette_size> table{};
    std::ranges::transform(palette, table.begin(), [](Colour colour) {
      return GifColorType{static_cast<GifByteType>(red_of(colour)),
                          static_cast<GifByteType>(green_of(colour)),
                          static_cast<GifByteType>(blue_of(colour))};
    });
    const ColorMapObject map{palette_size, 8, false, table.data()};
    EGifSetGifVersion(gif, true);
    check(EGifPutScreenDesc(gif, frame.width, frame.height, 8, 0, &map));

    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif, application.size(), application.data()));
    check(EGifPutExtensionBlock(gif, loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(gif));
  }

  void write_frame_header(const Raster& frame) const {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, unchanged_pixel};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    check(EGifPutImageDesc(gif, 0, 0, frame.width, frame.height, false, nullptr));
  }
};

Animation::Animation(const ColourMap& colours, double frames_per_second)
    : encoder_(std::make_unique<Encoder>()) {
  encoder_->delay = static_cast<int>(std::lround(100 / frames_per_second));
  encoder_->palette = colours.levels();
  for (int level = red_of(text_colour); level <= 255; level += 5) {
    encoder_->palette.push_back(grey(level));
  }
  for (std::size_t line = 0; line < line_colour_count; ++line) {
    encoder_->palette.push_back(line_colour(line));
  }
  int error = 0;
  encoder_->gif = EGifOpen(&encoder_->bytes, append_gif_bytes, &error);
  if (encoder_->gif == nullptr) {
    throw MachineError("cannot start the GIF: {}", GifErrorString(error));
  }
}

Animation::~Animation() {
  if (encoder_->gif != nullptr) {
    EGifCloseFile(encoder_->gif, nullptr);
  }
}

void Animation::add(const Raster& frame) {
  Encoder& encoder = *encoder_;
  if (encoder.shown.empty()) {
    encoder.write_header(frame);
    encoder.shown.assign(frame.pixels.size(), unchanged_pixel);
  }
  encoder.write_frame_header(frame);
  std::vector<GifPixelType> changes(frame.pixels.size());
  for (std::size_t pixel = 0; pixel < changes.size(); ++pixel) {
    const GifPixelType index = encoder.index_of(frame.pixels[pixel]);
    changes[pixel] = std::exchange(encoder.shown[pixel], index) == index ? unchanged_pixel : index;
  }
  encoder.check(EGifPutLine(encoder.gif, changes.data(), static_cast<int>(changes.size())));
}

std::string Animation::finish() {
  EGifCloseFile(std::exchange(encoder_->gif, nullptr), nullptr);
  return std::move(encoder_->bytes);
}

}  // namespace swsim::plot
