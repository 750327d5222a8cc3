#include "sim/config/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "sim/config/dotted_key.hpp"
#include "sim/config/limits.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

std::string range_words(const Measure& measure) {
  const auto [low, high, excludes_low] = measure.range;
  const auto shown = [&](double bound) { return bound == 0 ? "0" : number_node(bound, measure).text; };
  if (std::isinf(low)) {
    return "";
  }
  if (std::isinf(high)) {
    return (excludes_low ? "above " : "at least ") + shown(low);
  }
  return fmt::format("{} {} {} {}", excludes_low ? "above" : "from", shown(low),
                     excludes_low ? "and at most" : "to", shown(high));
}

void require_pair(const Node& node) {
  if (!node.is_list() || node.items.size() != 2) {
    throw InputError("expected two numbers, as [a, b] with a point for decimals, but found {}",
                     excerpt(to_one_line(node)));
  }
}

}  // namespace

const std::string& read_scalar(const Node& node) {
  if (!node.is_scalar()) {
    throw InputError("expected a single value but found {}{}", excerpt(to_one_line(node)),
                     node.is_map() ? "; put quotes around text that holds ': '" : "");
  }
  return node.text;
}

void check_range(double si_value, const Measure& measure) {
  const auto [low, high, excludes_low] = measure.range;
  if (!std::isfinite(si_value)) {
    throw InputError("{} is not a finite number", si_value);
  }
  if (si_value < low || si_value > high || (excludes_low && si_value == low)) {
    throw InputError("{} is out of range; it must be {}", number_node(si_value, measure).text,
                     range_words(measure));
  }
}

double read_number(const Node& node, const Measure& measure) {
  const std::string& text = read_scalar(node);
  const double value = parse_quantity(
      text, measure.dimension ? *measure.dimension : dimension_of(text).value_or(Dimension::none));
  check_range(value, measure);
  return value;
}

std::vector<double> read_numbers(const Node& node, const Measure& measure) {
  std::vector<double> values;
  for (const Node& item : read_items(node)) {
    values.push_back(read_number(item, measure));
  }
  return values;
}

std::array<double, 2> read_pair(const Node& node, const Measure& measure) {
  require_pair(node);
  return {read_number(node.items[0], measure), read_number(node.items[1], measure)};
}

std::size_t read_word(const Node& node, const std::vector<std::string>& words) {
  const auto loose = [](const std::string& word) {
    return replace_all(replace_all(lower_case(plain_symbols(word)), "_", "-"), " ", "-");
  };
  const auto found = std::ranges::find(words, loose(read_scalar(node)), loose);
  if (found == words.end()) {
    throw InputError("{} is not one of {}; the nearest is '{}'", excerpt(node.text), joined(words),
                     nearest(node.text.substr(0, max_name_bytes), words));
  }
  return found - words.begin();
}

std::vector<Node> read_items(const Node& node) {
  if (node.is_scalar()) {
    return {node};
  }
  if (!node.is_list() || node.items.empty()) {
    throw InputError("expected a list with something in it, as [a, b], but found {}",
                     excerpt(to_one_line(node)));
  }
  return node.items;
}

void for_each_entry(const Node& node, const Place& place,
                    const std::function<void(const Node&, const Place&)>& read) {
  if (!node.is_map()) {
    throw InputError("expected 'name: value' entries but found {}", excerpt(to_one_line(node)));
  }
  if (node.items.size() > max_names) {
    throw InputError("{} entries are over the limit of {}", node.items.size(), max_names);
  }
  for (const Node& entry : node.items) {
    if (entry.is_null() && entry.line == override_line) {
      continue;  // --set NAME=null has removed it
    }
    read_value({"", read, {}}, entry, place.inside(entry.key));
  }
}

double read_degrees(const Node& node, Hemispheres hemispheres, const Bounds& range) {
  const Measure measure{Dimension::angle, range};
  const std::string text = lower_case(plain_symbols(read_scalar(node)));
  if (text.empty() || dimension_of(text) == Dimension::angle ||
      std::string_view("nsew").find(text.back()) == std::string_view::npos) {
    return read_number(node, measure);
  }
  const bool negative = text.back() == 'w' || text.back() == 's';
  if ((text.back() == 'e' || text.back() == 'w') != (hemispheres == Hemispheres::east_west)) {
    throw InputError("{} is on the wrong axis; give the longitude first, then the latitude",
                     excerpt(node.text));
  }
  const double degrees = read_number(word_node(text.substr(0, text.size() - 1)), {Dimension::angle});
  if (negative && degrees < 0) {
    throw InputError("{} has both a minus sign and a hemisphere; keep one", excerpt(node.text));
  }
  check_range(negative ? -degrees : degrees, measure);
  return negative ? -degrees : degrees;
}

Position read_position(const Node& x, const Node& y, bool spherical) {
  if (spherical) {
    return {read_degrees(x, Hemispheres::east_west, {-max_longitude_deg, max_longitude_deg}),
            read_degrees(y, Hemispheres::north_south, {-90, 90})};
  }
  return {read_number(x, coordinate_measure(false)), read_number(y, coordinate_measure(false))};
}

std::filesystem::path read_path(const Node& node) {
  if (node.is_list()) {
    throw InputError("give one file, not a list");
  }
  const std::string& text = read_scalar(node);
  if (text.find("://") != std::string::npos || lower_case(text).starts_with("file:")) {
    throw InputError("{} looks like a URL; only local files are used, so give a path", excerpt(text));
  }
  const auto is_control = [](unsigned char c) { return c < ' '; };
  if (std::filesystem::path(text).filename().empty() || std::ranges::any_of(text, is_control)) {
    throw InputError("{} is not the path of a file; separate folders with /, and end with the file's name",
                     excerpt(text));
  }
  const char* const home = std::getenv("HOME");
  return text.starts_with("~/") && home != nullptr ? home + text.substr(1) : text;
}

Node number_node(double si_value, const Measure& measure) {
  return word_node(exact_quantity(si_value, measure.dimension.value_or(Dimension::none)));
}

Node numbers_node(std::span<const double> si_values, const Measure& measure) {
  Node list = list_node({});
  for (const double value : si_values) {
    list.items.push_back(number_node(value, measure));
  }
  return list;
}

Measure coordinate_measure(bool spherical) { return {spherical ? Dimension::angle : Dimension::length}; }

std::string describe(const Measure& measure) {
  constexpr std::array nouns{"number", "length", "time", "speed", "pressure", "angle", "discharge"};
  const std::string range = range_words(measure);
  return nouns.at(static_cast<std::size_t>(measure.dimension.value_or(Dimension::none))) +
         (range.empty() ? range : ", " + range);
}

Value number(double& target, const Measure& measure) {
  return {.type = describe(measure),
          .read = [&target, measure](const Node& node, const Place&) { target = read_number(node, measure); },
          .write = [&target, measure] { return number_node(target, measure); },
          .number = &target,
          .measure = measure};
}

Value number_or_auto(std::optional<double>& target, const Measure& measure) {
  return {describe(measure) + ", or auto",
          [&target, measure](const Node& node, const Place&) {
            target =
                lower_case(node.text) == "auto" ? std::nullopt : std::optional(read_number(node, measure));
          },
          [&target, measure] { return target ? number_node(*target, measure) : word_node("auto"); }};
}

Value layer_pair(std::array<double, 2>& target, const Measure& measure) {
  // As a section, so that each half can be set and varied by itself.
  Value pair = section(
      {{layer_names[0], number(target[0], measure), ""}, {layer_names[1], number(target[1], measure), ""}});
  pair.type = "pair: " + describe(measure);
  pair.read = [&target, measure, by_name = pair.read](const Node& node, const Place& place) {
    if (node.is_map()) {
      by_name(node, place);
    } else {
      target = read_pair(node, measure);
    }
  };
  pair.write = [&target, measure] { return numbers_node(target, measure); };
  return pair;
}

Value edge_pair(std::array<double, 2>& target_deg, Hemispheres hemispheres, const Bounds& range) {
  const Measure measure{Dimension::angle, range};
  return {"pair: " + describe(measure),
          [&target_deg, hemispheres, range](const Node& node, const Place&) {
            require_pair(node);
            target_deg = {read_degrees(node.items[0], hemispheres, range),
                          read_degrees(node.items[1], hemispheres, range)};
          },
          [&target_deg, measure] { return numbers_node(target_deg, measure); }};
}

Value count(int& target, int least, int most) {
  const Measure measure{Dimension::none, {static_cast<double>(least), static_cast<double>(most)}};
  return {"whole " + describe(measure),
          [&target, measure](const Node& node, const Place&) {
            const double value = read_number(node, measure);
            if (value != std::floor(value)) {
              throw InputError("{} is not a whole number; round it", excerpt(node.text));
            }
            target = static_cast<int>(value);
          },
          [&target] { return word_node(std::to_string(target)); }};
}

Value count_or_auto(std::optional<int>& target, int least, int most) {
  return {"whole number or auto",
          [&target, least, most](const Node& node, const Place& place) {
            target.reset();
            if (lower_case(node.text) != "auto") {
              count(target.emplace(), least, most).read(node, place);
            }
          },
          [&target] { return target ? number_node(*target) : word_node("auto"); }};
}

Value flag(bool& target) {
  return {"true or false",
          [&target](const Node& node, const Place&) {
            target = read_word(node, {"true", "false", "yes", "no", "on", "off"}) % 2 == 0;
          },
          [&target] { return word_node(target ? "true" : "false"); }};
}

Value free_text(std::string& target) {
  return {"text", [&target](const Node& node, const Place&) { target = read_scalar(node); },
          [&target] { return target.empty() ? Node{} : text_node(target); }};
}

Value input_path(std::filesystem::path& target) {
  const auto read = [&target](const Node& node, const Place& place) {
    const auto path = place.folder / read_path(node);
    std::error_code failed;  // whoever opens the file reports what is wrong with it
    const auto folder = std::filesystem::weakly_canonical(path.parent_path(), failed);
    target = failed ? path : folder / path.filename();
  };
  return {"path", read, [&target] { return text_node(target); }};
}

Value date(Date& target) {
  return {"date", [&target](const Node& node, const Place&) { target = parse_date(read_scalar(node)); },
          [&target] { return word_node(format_date(target)); }};
}

Value optional_date(std::optional<Date>& target) {
  return {"date", [&target](const Node& node, const Place&) { target = parse_date(read_scalar(node)); },
          [&target] { return target ? word_node(format_date(*target)) : Node{}; }};
}

bool is_date_rather_than_time(const std::string& text) {
  return !dimension_of(text) && std::ranges::count_if(text, is_digit) >= 5;  // a year and a day take five
}

Value time_or_date(double& target_s) {
  const Measure measure{Dimension::time, not_negative};
  const auto read = [&target_s, measure](const Node& node, const Place& place) {
    const std::string& text = read_scalar(node);
    if (!is_date_rather_than_time(text)) {
      target_s = read_number(node, measure);
      return;
    }
    target_s = std::chrono::duration<double>(parse_date(text) - place.settings.time.start).count();
    if (target_s < 0) {
      throw InputError("{} is before time.start, {}", excerpt(text), format_date(place.settings.time.start));
    }
  };
  return {"time since the start, or date", read,
          [&target_s, measure] { return number_node(target_s, measure); }};
}

}  // namespace swsim::config
