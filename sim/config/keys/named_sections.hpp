// Sections whose entries have names of the user's choosing, and all the same keys.
#pragma once

#include "sim/config/values.hpp"

namespace swsim::config {

/// Throws InputError unless the name can stand in a dotted key.
void require_plain_name(const std::string& name);

/// `declare` gives the section of one entry, which has a `name`.
template <typename Entry, typename Declare>
Value named_sections(std::vector<Entry>& entries, const Declare& declare) {
  // With no entries, a blank one stands in for the reference page.
  const auto blank = std::make_shared<Entry>(Entry{.name = "NAME"});
  Keys keys;
  for (Entry& entry : entries.empty() ? std::span(blank.get(), 1) : std::span(entries)) {
    keys.push_back({entry.name, declare(entry), ""});
  }
  Value value = section(std::move(keys));
  value.read = [&entries, declare, blank](const Node& node, const Place& place) {
    for_each_entry(node, place, [&](const Node& given, const Place& inner) {
      require_plain_name(given.key);
      Entry entry{.name = given.key};
      declare(entry).read(given, inner);
      entries.push_back(entry);
    });
  };
  if (entries.empty()) {
    value.write = [] { return Node{}; };
  }
  return value;
}

/// [lon, lat] or [x, y].
Value position(Position& target, const Settings& settings);

/// Two or more of those, each perhaps with a height. Throws InputError.
std::vector<LinePoint> read_line(const Node& node, bool spherical, bool may_have_heights);
Node line_node(const std::vector<LinePoint>& points, bool spherical);

}  // namespace swsim::config
