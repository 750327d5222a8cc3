#include "sim/config/keys/named_sections.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {

void require_plain_name(const std::string& name) {
  const auto is_allowed = [](char c) {
    return is_name_character(c) || c == ' ' || c == '-' || (c & 0x80) != 0;
  };
  if (name.empty() || !std::ranges::all_of(name, is_allowed)) {
    throw InputError("the name holds only letters, digits, spaces, - and _; rename it");
  }
}

Value position(Position& target, const Settings& settings) {
  const auto read = [&target](const Node& node, const Place& place) {
    if (!node.is_list() || node.items.size() != 2) {
      throw InputError("expected [{}], with a point for decimals",
                       on_sphere(place.settings) ? "lon, lat" : "x, y");
    }
    target = read_position(node.items[0], node.items[1], on_sphere(place.settings));
  };
  return {"[lon, lat] or [x, y]", read, [&target, &settings] {
            return numbers_node(std::array{target.x, target.y}, coordinate_measure(on_sphere(settings)));
          }};
}

std::vector<LinePoint> read_line(const Node& node, bool spherical, bool may_have_heights) {
  const auto is_point = [&](const Node& item) {
    return item.is_list() && (item.items.size() == 2 || (may_have_heights && item.items.size() == 3));
  };
  if (!node.is_list() || node.items.size() < 2 || !std::ranges::all_of(node.items, is_point)) {
    throw InputError("expected a line of two or more points, as [[{0}], [{0}]]",
                     spherical ? "lon, lat" : "x, y");
  }
  std::vector<LinePoint> points;
  for (const Node& item : node.items) {
    points.push_back({read_position(item.items[0], item.items[1], spherical)});
    if (item.items.size() == 3) {
      points.back().height_m = read_number(item.items[2], {Dimension::length});
    }
  }
  return points;
}

Node line_node(const std::vector<LinePoint>& points, bool spherical) {
  Node line = list_node({});
  for (const auto& [place, height_m] : points) {
    line.items.push_back(numbers_node(std::array{place.x, place.y}, coordinate_measure(spherical)));
    if (height_m) {
      line.items.back().items.push_back(number_node(*height_m, {Dimension::length}));
    }
  }
  return line;
}

}  // namespace swsim::config
