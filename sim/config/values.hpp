// The simple kinds of value that a key can hold.
#pragma once

#include <span>

#include "sim/config/key.hpp"

namespace swsim::config {

enum class Hemispheres { east_west, north_south };

// Each of these throws InputError.
const std::string& read_scalar(const Node& node);
double read_number(const Node& node, const Measure& measure);
std::vector<double> read_numbers(const Node& node, const Measure& measure);
std::array<double, 2> read_pair(const Node& node, const Measure& measure);
/// The index of the word, ignoring case and treating '-', '_' and a space alike.
std::size_t read_word(const Node& node, const std::vector<std::string>& words);
/// A list's items, or a lone scalar as a list of one. Never empty.
std::vector<Node> read_items(const Node& node);
/// A longitude or a latitude, as -94.7 or as 94.7W.
double read_degrees(const Node& node, Hemispheres hemispheres, const Bounds& range);
Position read_position(const Node& x, const Node& y, bool spherical);
/// Of a value that may be either.
bool is_date_rather_than_time(const std::string& text);
/// A local path, with "~/" expanded.
std::filesystem::path read_path(const Node& node);
void check_range(double si_value, const Measure& measure);

/// Reads each entry of a map whose keys the user chooses, and records a problem for each that throws.
void for_each_entry(const Node& node, const Place& place,
                    const std::function<void(const Node&, const Place&)>& read);

Node number_node(double si_value, const Measure& measure = {});
Node numbers_node(std::span<const double> si_values, const Measure& measure = {});
Measure coordinate_measure(bool spherical);

/// As "length, above 0".
std::string describe(const Measure& measure);

Value number(double& target, const Measure& measure);
/// Absent when given as `auto`.
Value number_or_auto(std::optional<double>& target, const Measure& measure);
/// [a, b] or {upper: a, lower: b}.
Value layer_pair(std::array<double, 2>& target, const Measure& measure);
Value edge_pair(std::array<double, 2>& target_deg, Hemispheres hemispheres, const Bounds& range);
Value count(int& target, int least, int most);
Value count_or_auto(std::optional<int>& target, int least, int most);
Value flag(bool& target);
/// Any text. It is left out of the resolved config while it is empty.
Value free_text(std::string& target);
/// A local path, made absolute from the config's folder.
Value input_path(std::filesystem::path& target);
Value date(Date& target);
/// A time since `time.start`, which may be given as a date.
Value time_or_date(double& target_s);
Value optional_date(std::optional<Date>& target);

/// `words` are in the order of the enumeration.
template <typename Enum>
Value choice(Enum& target, const std::vector<std::string>& words) {
  return {"one of " + joined(words),
          [&target, words](const Node& node, const Place&) {
            target = static_cast<Enum>(read_word(node, words));
          },
          [&target, words] { return word_node(words.at(static_cast<std::size_t>(target))); }};
}

}  // namespace swsim::config
