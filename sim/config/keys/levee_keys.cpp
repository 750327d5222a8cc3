// `bathymetry.levees`.
#include <algorithm>

#include "sim/config/keys/named_sections.hpp"
#include "sim/config/schema.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

Value crest_value(LeveeSettings& levee) {
  constexpr Measure height{Dimension::length, {-11'000, 9000}};
  const auto read = [&levee, height](const Node& node, const Place&) {
    std::string_view text = read_scalar(node);
    if (levee.file.empty() || dimension_of(text) || take_number(text)) {
      levee.crest_m = read_number(node, height);
    } else {
      levee.crest_attribute = node.text;
    }
  };
  return {"length, or the name of an attribute", read, [&levee, height] {
            return levee.crest_m ? number_node(*levee.crest_m, height)
                                 : free_text(levee.crest_attribute).write();
          }};
}

double read_moment_s(const Node& node, const Settings& settings) {
  const std::string& text = read_scalar(node);
  return is_date_rather_than_time(text)
             ? std::chrono::duration<double>(parse_date(text) - settings.time.start).count()
             : read_number(node, {Dimension::time});
}

Value closed_periods(std::vector<std::array<double, 2>>& periods_s) {
  const auto read = [&periods_s](const Node& node, const Place& place) {
    for (const Node& period : read_items(node).front().is_list() ? node.items : std::vector{node}) {
      if (!period.is_list() || period.items.size() != 2) {
        throw InputError("expected [from, until], as dates or as times since the start, or a list of those");
      }
      periods_s.push_back(
          {read_moment_s(period.items[0], place.settings), read_moment_s(period.items[1], place.settings)});
      if (periods_s.back()[1] <= periods_s.back()[0]) {
        throw InputError("{} does not end after it begins; give the time of closing first",
                         to_one_line(period));
      }
    }
  };
  const auto write = [&periods_s] {
    Node list = list_node({});
    for (const auto& period : periods_s) {
      list.items.push_back(numbers_node(period, {Dimension::time}));
    }
    return periods_s.empty() ? Node{} : list;
  };
  return {"[from, until], or a list of those", read, write};
}

Value levee_section(LeveeSettings& levee, const Settings& settings) {
  const Condition with_file{"with file", [&levee] { return !levee.file.empty(); }};
  const Condition without_file{"without file", [&levee] { return levee.file.empty(); }};
  Value file = input_path(levee.file);
  file.write = [&levee, write = file.write] { return levee.file.empty() ? Node{} : write(); };
  const Value points{"list of places",
                     [&levee](const Node& node, const Place& place) {
                       levee.points = read_line(node, on_sphere(place.settings), true);
                     },
                     [&levee, &settings] { return line_node(levee.points, on_sphere(settings)); }};
  const Value keys = section({
      {"file", file, "lines or outlines in GeoJSON, a Shapefile, a GeoPackage or CSV", "none"},
      {"points", points, "a third number is the crest at that point", required, without_file},
      {"crest", crest_value(levee), "above the relief's zero", "the heights of the points"},
      {"units", free_text(levee.units), "of the file's heights", "those that it states, or m", with_file},
      {"crs", free_text(levee.crs), "of the file's coordinates", "its own, or the grid's", with_file},
      {"layer", free_text(levee.layer), "needed when the file has several", "none", with_file},
      {"efficiency", number(levee.efficiency, {Dimension::none, {0, 2, true}}),
       "its weir coefficient, over that of a broad crest"},
      {"closed", closed_periods(levee.closed_s), "makes it a gate, which is absent at other times", "always"},
      {"polder", optional_section(levee.polder, flag), "low ground that it shuts off from the sea starts dry",
       "true for a ring"},
  });
  return then(keys, [&levee](const Node&, const Place& place) {
    const auto lacks_height = [](const LinePoint& point) { return !point.height_m; };
    if (!levee.crest_m && std::ranges::any_of(levee.points, lacks_height) &&
        place.problems.clear_of({place.key})) {
      place.problems.add(place.inside("crest").key, "missing; add it, or a height to each point");
    }
  });
}

}  // namespace

Value levees_section(Settings& settings) {
  return named_sections(settings.bathymetry.levees,
                        [&settings](LeveeSettings& levee) { return levee_section(levee, settings); });
}

}  // namespace swsim::config
