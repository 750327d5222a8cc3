// libFuzzer targets. Any input must either be refused with an InputError, or give a value that survives being
// written and read back. To fuzz one of the parsers that `targets` names at the end of this file:
//
//   cmake -B build-fuzz -DSWSIM_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++
//   cmake --build build-fuzz --target fuzz_parsers && mkdir -p build-fuzz/corpus
//   build-fuzz/fuzz_parsers --parser=config -max_total_time=600 build-fuzz/corpus tests/fuzz/seeds/config
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "sim/config/config.hpp"
#include "sim/config/keys/track_keys.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/text_file.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/model/okada.hpp"
#include "sim/storms/cyclone.hpp"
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
  if (holds_any(input, {"parent"}) ||
      (holds_any(input, {"cyclone", "stations", "faults", "vary"}) && holds_any(input, {"file"}))) {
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

/// The path of a file in memory that holds these bytes until the next call.
std::string file_of(std::string_view bytes) {
  static const int descriptor = memfd_create("input", 0);
  if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) < 0) {
    std::abort();
  }
  return fmt::format("/proc/self/fd/{}", descriptor);
}

/// A file's bytes, and one more whose bits choose how it is read. A newline chooses the defaults.
class FileAndOptions {
 public:
  explicit FileAndOptions(std::string_view input)
      : path(file_of(input.substr(0, input.size() - 1))), options_(input.empty() ? 0 : input.back() ^ '\n') {}

  bool chosen(int bit) const { return (options_ >> bit & 1) != 0; }

  std::string path;

 private:
  int options_;
};

void fuzz_track(const std::string& bytes) {
  const FileAndOptions input(bytes);
  static const std::string rest =
      "\nbathymetry: {depth: 9}\nlayers: {upper_thickness: 1}\ntime: {duration: 9 years, start: 2008-09-10}";
  static const Settings sphere = read_config("grid: {lon: [0, 9], lat: [0, 9], resolution: 1}" + rest);
  static const Settings plane = read_config("grid: {nx: 9, ny: 9, dx: 1}" + rest);
  Settings settings = input.chosen(0) ? plane : sphere;
  const Date start = settings.time.start;
  const tracks::TrackRequest request{input.chosen(1) ? "ada" : "",
                                     input.chosen(2) ? std::optional(start) : std::nullopt,
                                     "",
                                     "",
                                     start,
                                     start + std::chrono::days{9},
                                     !input.chosen(0)};
  CycloneSettings& cyclone = settings.forcing.cyclone.emplace();
  cyclone.profile = input.chosen(3) ? CycloneProfile::holland : CycloneProfile::wind_radii;
  try {
    config::make_track(tracks::read_track_file(input.path, request), 60, settings, cyclone);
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

void fuzz_gauges(const std::string& bytes) {
  const FileAndOptions input(bytes);
  const GaugeRequest request{
      .file = input.path,
      .on_sphere = !input.chosen(0),
      .places_only = input.chosen(1),
      .subtracted = input.chosen(2) ? "predicted_tide" : "",
      .station_names = {"Pier", "Bay"},
      .zone = input.chosen(3) ? "America/Chicago" : "",
      .units = input.chosen(4) ? "ft" : "",
      .columns = input.chosen(5) ? Table::Choices{{"time", "1"}, {"level", "2"}} : Table::Choices{}};
  GaugeSet set;
  try {
    set = read_gauges(request);
  } catch (const InputError&) {
    return;
  }
  const auto is_sound = [](const Gauge& gauge) {
    return !gauge.name.empty() && std::ranges::is_sorted(gauge.readings, {}, &Reading::time_s) &&
           std::ranges::all_of(gauge.readings,
                               [](Reading reading) { return std::isfinite(reading.level_m); });
  };
  if (!std::ranges::all_of(set.gauges, is_sound)) {
    std::abort();
  }
}

void fuzz_faults(const std::string& bytes) {
  const FileAndOptions input(bytes);
  Settings settings;
  try {
    settings = read_config(fmt::format(
        "grid: {}\nbathymetry: {{depth: 9}}\ntime: {{duration: 9}}\nearthquake: {{faults: {{file: {}}}}}",
        input.chosen(0) ? "{nx: 9, ny: 9, dx: 1}" : "{lon: [0, 9], lat: [0, 9], resolution: 1}", input.path));
  } catch (const InputError&) {
    return;
  }
  const EarthquakeSettings& earthquake = settings.earthquake.value();
  const auto lifts_soundly = [&](const Fault& fault) {
    const Dislocation dislocation(fault, earthquake.point);
    return std::isfinite(dislocation.uplift_m(0, 0) + dislocation.uplift_m(0, fault.length_m / 2));
  };
  if (!std::ranges::all_of(earthquake.faults, lifts_soundly) ||
      read_config(resolved_config(settings)).earthquake.value().faults != earthquake.faults) {
    std::abort();
  }
}

/// Gauges and faults share the reader of tables, which plain tracks use too.
void fuzz_tables(const std::string& bytes) {
  (holds_any(lower_case(bytes), {"slip"}) ? fuzz_faults : fuzz_gauges)(bytes);
}

void (*chosen_target)(const std::string&) = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming,readability-non-const-parameter): libFuzzer's signature
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::map<std::string, void (*)(const std::string&)> targets{
      {"config", fuzz_config},        {"quantity", fuzz_quantity}, {"date", fuzz_date},
      {"track", fuzz_track},          {"tables", fuzz_tables},     {"time_units", fuzz::time_units},

      {"gridded", fuzz::gridded_file}};
  for (const auto& [name, target] : targets) {
    if (std::ranges::count(std::span(*argv, *argc), "--parser=" + name) > 0) {
      chosen_target = target;
      return 0;
    }
  }
  std::fputs("give --parser= with one of these:\n", stderr);
  for (const auto& target : targets) {
    fmt::print(stderr, "  {}\n", target.first);
  }
  std::exit(2);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target({data, data + size});
  return 0;
}
