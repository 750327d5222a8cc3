#include "sim/config/keys/track_keys.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/keys/track_rows.hpp"
#include "sim/config/limits.hpp"
#include "sim/config/overrides.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

using namespace tracks;

/// Dates far from the run mean a forgotten time.start, and would give a sea with no storm.
void check_period(const std::vector<Fix>& fixes, const TimeSettings& time) {
  constexpr double day_s = 86400;
  const auto [first, last] =
      std::ranges::minmax_element(fixes, {}, [](const Fix& fix) { return fix.point.time_s; });
  if (has_date(*first->row) &&
      (last->point.time_s < -30 * day_s || first->point.time_s > time.duration_s + 180 * day_s)) {
    throw InputError("the track runs from {} to {}, but the run starts at {}; set time.start",
                     first->row->cells[time_column], last->row->cells[time_column], format_date(time.start));
  }
}

/// What the map under `track` asks for.
struct TrackSource {
  std::filesystem::path file{};
  std::filesystem::path past{};
  TrackRequest request{};
  double averaging_s = TrackPoint{}.averaging_s;
};

TrackSource read_track_source(const Node& node, const Place& place) {
  const TimeSettings& time = place.settings.time;
  TrackSource source{
      .request = {.run_start = time.start,
                  .run_end = time.start + std::chrono::seconds{std::llround(std::min(time.duration_s, 1e12))},
                  .spherical = on_sphere(place.settings)}};
  const Value read_later{"", [](const Node&, const Place&) {}, {}};
  section({{"file", input_path(source.file), "ATCF, an advisory, HURDAT2, IBTrACS or CSV",
            node.find("rows") != nullptr ? "" : required},
           {"storm", free_text(source.request.storm), ""},
           {"issued", optional_date(source.request.issued), ""},
           {"past", input_path(source.past), ""},
           {"technique", free_text(source.request.technique), ""},
           {"agency", free_text(source.request.agency), ""},
           {"averaging", number(source.averaging_s, measure_of_column(averaging_column)), ""},
           {"rows", read_later, ""},
           {"lead_0", read_later, ""},
           {"forecast", read_later, ""}})
      .read(node, place);
  return source;
}

/// A plain table does not say where its forecast begins, so `issued` does.
void mark_forecast(std::vector<TrackRow>& rows, Date issued, const Settings& settings) {
  const auto issued_s = static_cast<double>((issued - settings.time.start).count());
  double nearest_s = HUGE_VAL;
  double last_s = -HUGE_VAL;
  for (TrackRow& row : rows) {
    const double lead_s = read_fix(row, TrackPoint{}.averaging_s, settings).point.time_s - issued_s;
    row.issued = lead_s >= 0 ? std::optional(issued) : std::nullopt;
    nearest_s = std::min(nearest_s, std::abs(lead_s));
    last_s = std::max(last_s, lead_s);
  }
  if (last_s <= 0 || nearest_s > 86400) {
    throw InputError("the track needs a row within a day of `issued`, {}, and rows after it",
                     format_date(issued));
  }
}

std::vector<TrackRow> rows_of_source(const Node& node, const TrackSource& source, const Settings& settings) {
  const Node* const typed = node.find("rows");
  std::vector<TrackRow> rows =
      typed != nullptr ? inline_rows(*typed) : read_track_file(source.file, source.request);
  if (source.request.issued && !issue_of(rows)) {
    mark_forecast(rows, *source.request.issued, settings);
  }
  if (!source.past.empty()) {
    prepend_past(rows, source.past, source.request);
  }
  return rows;
}

/// Of a resolved config, which must not need the files.
bool is_resolved_track(const Node& node) {
  return node.find("rows") != nullptr && (node.find("file") != nullptr || node.find("lead_0") != nullptr);
}

std::vector<TrackPoint> read_issued_forecast(const Node& node, const Settings& settings) {
  std::vector<TrackPoint> forecast;
  for (const TrackRow& row : inline_rows(node)) {
    TrackPoint point = read_fix(row, TrackPoint{}.averaging_s, settings).point;
    const bool is_in_order = forecast.empty() ? point.time_s == 0 : point.time_s > forecast.back().time_s;
    if (!is_in_order || point.time_s > longest_forecast_s || !(point.max_wind_m_s > 0) ||
        node.items.size() < 2) {
      throw InputError(
          "`forecast`, {}: each row needs a wind, and the leads must rise from 0 to 15 days at most",
          row.origin);
    }
    point.central_pressure_pa = std::fmax(point.central_pressure_pa, 0);
    point.max_wind_radius_m = std::fmax(point.max_wind_radius_m, 0);
    forecast.push_back(point);
  }
  return forecast;
}

void read_resolved_track(const Node& node, const Settings& settings, CycloneSettings& cyclone) {
  make_track(inline_rows(*node.find("rows")), TrackPoint{}.averaging_s, settings, cyclone);
  const Node* const lead_0 = node.find("lead_0");
  if (lead_0 == nullptr) {
    return;
  }
  const auto row =
      std::ranges::find(cyclone.track, read_number(*lead_0, {Dimension::time}), &TrackPoint::time_s);
  if (row == cyclone.track.end()) {
    throw InputError("`lead_0` is not the time of any row");
  }
  cyclone.lead_0_row = row - cyclone.track.begin();
  for (std::size_t n = 0; n < cyclone.track.size();
       ++n) {  // a member's rows lack no radii that they should have
    cyclone.track[n].wind_radii_m = cyclone.given_track[n].wind_radii_m;
  }
  if (const Node* const forecast = node.find("forecast")) {
    cyclone.forecast = read_issued_forecast(*forecast, settings);
  }
}

void read_track_map(const Node& node, const Place& place, const Settings& settings,
                    CycloneSettings& cyclone) {
  const TrackSource source = read_track_source(node, place);
  cyclone.track_file = source.file;
  cyclone.track_keys.clear();
  for (const Node& entry : node.items) {
    if (entry.is_scalar() && entry.key != "file" && entry.key != "lead_0") {
      cyclone.track_keys[entry.key] = entry.key == "past" ? source.past.string() : entry.text;
    }
  }
  if (is_resolved_track(node)) {
    read_resolved_track(node, settings, cyclone);
  } else if (place.problems.clear_of({place.key})) {
    const auto read = [&](const Node&, const Place&) {
      make_track(rows_of_source(node, source, settings), source.averaging_s, settings, cyclone);
    };
    const std::string key = source.file.empty() ? "rows" : "file";
    read_value({"", read, {}}, *node.find(key), place.inside(key));
  }
}

Node track_node(const CycloneSettings& cyclone, bool spherical) {
  Node map = map_node();
  if (cyclone.track_is_varied) {
    map.add("file", text_node(cyclone.track_file));
    for (const auto& [key, text] : cyclone.track_keys) {
      map.add(key, text_node(text));
    }
  }
  if (cyclone.lead_0_row) {
    map.add("lead_0", number_node(cyclone.track.at(*cyclone.lead_0_row).time_s, {Dimension::time}));
    map.add("forecast", cyclone.forecast.empty() ? Node{} : rows_node(cyclone.forecast, spherical));
  }
  Node rows = rows_node(cyclone.track, spherical);
  if (map.items.empty()) {
    return rows;
  }
  map.add("rows", std::move(rows));
  return map;
}

const Node* entry_of(const Node* map, std::string_view name) {
  return map != nullptr ? map->find(name) : nullptr;
}

/// The first and the last date of a forecast with its past. Absent for any other track.
std::optional<std::array<Date, 2>> period_of_forecast(const Node& track, const Place& place) {
  const TrackSource source = read_track_source(track, place);
  if (is_resolved_track(track) || !place.problems.clear_of({place.key})) {
    return std::nullopt;
  }
  const std::vector<TrackRow> rows = rows_of_source(track, source, place.settings);
  const auto issued = issue_of(rows);
  if (!issued || !std::ranges::all_of(rows, has_date)) {
    return std::nullopt;
  }
  std::array period{*issued, *issued};
  for (const TrackRow& row : rows) {
    const Date time = parse_date(row.cells[time_column]);
    period = {std::min(period[0], time), std::max(period[1], time)};
  }
  return period;
}

}  // namespace

void make_track(const std::vector<TrackRow>& rows, double averaging_s, const Settings& settings,
                CycloneSettings& cyclone) {
  // With wind radii, the resolved config of a longer track would have too many values to read back.
  const bool has_six_columns = cyclone.profile != CycloneProfile::wind_radii;
  if (const std::size_t limit = max_track_rows / (has_six_columns ? 1 : 2); rows.size() > limit) {
    throw InputError("{} rows are over the limit of {}; keep one storm", rows.size(), limit);
  }
  std::vector<Fix> fixes;
  fixes.reserve(rows.size());
  for (const TrackRow& row : rows) {
    fixes.push_back(read_fix(row, averaging_s, settings));
  }
  check_period(fixes, settings.time);
  assemble_track(fixes, issue_of(rows), settings, cyclone);
}

Settings with_gaps_filled_as_in(Settings before, const Settings& after) {
  auto& old = before.forcing.cyclone;
  const auto& now = after.forcing.cyclone;
  if (old && now && old->track.size() == now->given_track.size()) {
    if (!old->lead_0_row) {
      old->lead_0_row = now->lead_0_row;
      old->forecast = now->forecast;
    }
    for (std::size_t row = 0; row < old->track.size(); ++row) {
      for (const auto member :
           {&TrackPoint::max_wind_m_s, &TrackPoint::central_pressure_pa, &TrackPoint::max_wind_radius_m}) {
        if (std::isnan(now->given_track[row].*member)) {
          old->track[row].*member = now->track.at(row).*member;
        }
      }
    }
  }
  return before;
}

void fill_in_forecast_period(Node& root, const std::filesystem::path& folder, Problems& problems) {
  const Node* const track = entry_of(entry_of(root.find("forcing"), "cyclone"), "track");
  const Node* const time = root.find("time");
  const bool lacks_start = entry_of(time, "start") == nullptr;
  const bool lacks_end = entry_of(time, "end") == nullptr && entry_of(time, "duration") == nullptr;
  if (track == nullptr || !track->is_map() || (time != nullptr && !time->is_map()) ||
      !(lacks_start || lacks_end)) {
    return;
  }
  Settings draft;
  if (entry_of(root.find("grid"), "lon") != nullptr) {
    draft.grid = SphereSettings{};
  }
  Problems found_again("");  // when the track is read in earnest
  const int line = track->line;
  try {
    if (!lacks_start && scan_date(time->find("start")->text)) {
      draft.time.start = parse_date(time->find("start")->text);
    }
    const auto period = period_of_forecast(*track, {found_again, draft, folder, "forcing.cyclone.track"});
    if (period && lacks_start) {
      set_in_tree(root, "time.start", word_node(format_date(period->front())), line);
    }
    if (period && lacks_end) {
      set_in_tree(root, "time.end", word_node(format_date(period->back())), line);
    }
  } catch (const InputError& error) {
    if (lacks_end) {  // the track will not be read again, for want of a period
      problems.add(line, "forcing.cyclone.track", error.what());
    }
  }
}

Value cyclone_track(CycloneSettings& cyclone, const Settings& settings) {
  const auto read = [&cyclone, &settings](const Node& node, const Place& place) {
    if (!place.problems.clear_of({"time.start", "time.duration"})) {
      return;
    }
    if (node.is_map()) {
      read_track_map(node, place, settings, cyclone);
    } else {
      make_track(inline_rows(node), TrackPoint{}.averaging_s, settings, cyclone);
    }
  };
  return {"list of rows, or {file: path}", read,
          [&cyclone, &settings] { return track_node(cyclone, on_sphere(settings)); }};
}

}  // namespace swsim::config
