// libFuzzer targets. Any input must either be refused with an InputError, or give a value that survives being
// written and read back. To fuzz one of config, quantity, date, track, time_units, grib and gridded:
//
//   cmake -B build-fuzz -DSWSIM_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++
//   cmake --build build-fuzz --target fuzz_parsers && mkdir -p build-fuzz/corpus
//   build-fuzz/fuzz_parsers --parser=config -max_total_time=600 build-fuzz/corpus tests/fuzz/seeds/config
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "sim/config/config.hpp"
#include "sim/config/track.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/text_file.hpp"
#include "sim/model/cyclone.hpp"
#include "tests/fuzz/gridded_targets.hpp"

namespace {

using namespace swsim;

template <typename Read, typename Write>
void read_and_read_back(const std::string& input, const Read& read, const Write& write) {
  std::optional<decltype(read(input))> value;
  try {
    value = read(input);
  } catch (const InputError&) {
    return;
  }
  if (const std::string written = write(*value); read(written) != *value) {
    fmt::print(stderr, "this reads back as another value:\n{}\n", written);
    std::abort();
  }
}

Settings read_config(const std::string& text) { return parse_config(text, "/fuzz/case.yaml"); }

/// Each form feed starts an override.
void fuzz_config(const std::string& input) {
  if (holds_any(input, {"cyclone", "stations"}) && input.find("file") != std::string::npos) {
    return;  // a file would be opened, at whatever path the fuzzer made up
  }
  const auto read = [](const std::string& text) {
    const auto parts = split(text, '\f');
    return parse_config(std::string(parts.front()), "/fuzz/case.yaml", {parts.begin() + 1, parts.end()});
  };
  read_and_read_back(input, read, resolved_config);
}

void fuzz_quantity(const std::string& input) {
  using enum Dimension;
  for (const Dimension dimension : {none, length, time, speed, pressure, angle}) {
    read_and_read_back(
        input, [=](const std::string& text) { return parse_quantity(text, dimension); },
        [=](double value) { return exact_quantity(value, dimension); });
  }
}

void fuzz_date(const std::string& input) { read_and_read_back(input, parse_date, format_date); }

/// The last byte chooses the request, and a newline chooses the defaults. Text and NetCDF are both read, from
/// a file that lies in memory.
void fuzz_track(const std::string& input) {
  static const int descriptor = memfd_create("track", 0);
  if (input.empty() || ftruncate(descriptor, 0) != 0 ||
      pwrite(descriptor, input.data(), input.size() - 1, 0) < 0) {
    return;
  }
  static const std::string rest =
      "\nbathymetry: {depth: 9}\nlayers: {upper_thickness: 1}\ntime: {duration: 9 years, start: 2008-09-10}";
  static const Settings sphere = read_config("grid: {lon: [0, 9], lat: [0, 9], resolution: 1}" + rest);
  static const Settings plane = read_config("grid: {nx: 9, ny: 9, dx: 1}" + rest);
  const auto chosen = [&](int bit) { return ((input.back() ^ '\n') >> bit & 1) != 0; };
  Settings settings = chosen(0) ? plane : sphere;
  const Date start = settings.time.start;
  const tracks::TrackRequest request{chosen(1) ? "ada" : "",
                                     chosen(2) ? std::optional(start) : std::nullopt,
                                     "",
                                     "",
                                     start,
                                     start + std::chrono::days{9},
                                     !chosen(0)};
  CycloneSettings& cyclone = settings.forcing.cyclone.emplace();
  cyclone.profile = chosen(3) ? CycloneProfile::holland : CycloneProfile::wind_radii;
  try {
    config::make_track(tracks::read_track_file(fmt::format("/proc/self/fd/{}", descriptor), request), 60,
                       settings, cyclone);
  } catch (const InputError&) {
    return;
  }
  const Vortex vortex = vortex_at(settings.forcing, Grid(settings), cyclone.track.front().time_s + 3600);
  double sum = vortex.max_wind_m_s + vortex.shape;
  for (const QuadrantFit& fit : vortex.quadrants) {
    sum += fit.back().log_factor + fit.back().log_radius;
  }
  if (!std::isfinite(sum) || read_config(resolved_config(settings)) != settings) {
    std::abort();
  }
}

void (*chosen_target)(const std::string&) = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming,readability-non-const-parameter): libFuzzer's signature
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::map<std::string, void (*)(const std::string&)> targets{{"--parser=config", fuzz_config},
                                                                    {"--parser=quantity", fuzz_quantity},
                                                                    {"--parser=date", fuzz_date},
                                                                    {"--parser=track", fuzz_track},
                                                                    {"--parser=time_units", fuzz::time_units},
                                                                    {"--parser=grib", fuzz::grib_headers},
                                                                    {"--parser=gridded", fuzz::gridded_file}};
  for (const char* argument : std::span(*argv, *argc)) {
    if (targets.contains(argument)) {
      chosen_target = targets.at(argument);
      return 0;
    }
  }
  std::fputs("give --parser=config, quantity, date, track, time_units, grib or gridded\n", stderr);
  std::exit(2);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target({data, data + size});
  return 0;
}
