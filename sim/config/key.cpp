#include "sim/config/key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "sim/config/schema.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

/// Twice the Levenshtein distance, or at most 3 if one name contains the other, as upper_thickness contains
/// thickness. Such a name is then suggested after those that are one edit away, but before all others.
std::size_t spelling_distance(const std::string& from, const std::string& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t n = 1; n < row.size(); ++n) {
      const std::size_t replaced = diagonal + (letter == to[n - 1] ? 0 : 1);
      diagonal = row[n];
      row[n] = std::min({replaced, row[n] + 1, row[n - 1] + 1});
    }
  }
  const bool part =
      from.size() > 2 && to.size() > 2 && (to.find(from) != std::string::npos || from.starts_with(to));
  return part ? std::min<std::size_t>(2 * row.back(), 3) : 2 * row.back();
}

/// The dotted keys that end in `name`, for a key that was typed in the wrong section.
std::vector<std::string> homes_of(const std::string& name) {
  Settings blank;
  std::vector<std::string> homes;
  for_each_key(declare_config(blank), [&](const std::string& dotted, const Key&) {
    if (dotted == name || dotted.ends_with('.' + name)) {
      homes.push_back(dotted);
    }
  });
  return homes;
}

std::string unknown_key_cure(const Node& entry, const Keys& keys) {
  if (entry.is_null() && entry.key.find(')') != std::string::npos) {
    return "inside { }, put quotes around a formula that holds a comma";
  }
  if (entry.is_null() && is_digit(entry.key[0])) {
    return "write decimals with a point, not a comma";
  }
  if (entry.key.find_first_of(":=") != std::string::npos) {
    return "write a colon and an ordinary space after a key";
  }
  std::vector<std::string> names;
  for (const Key& key : keys) {
    names.push_back(key.name);
  }
  const std::string guess = nearest(entry.key, names);
  std::string cure = fmt::format("the nearest valid key is '{}'", guess);
  if (const auto homes = homes_of(entry.key); !homes.empty()) {
    cure += fmt::format(", or indent this one to make it {}", joined(homes));
  } else if (spelling_distance(lower_case(entry.key), guess) >
             entry.key.size()) {  // too far off to be a typo
    cure += ", among " + joined(names);
  }
  return cure;
}

void read_section(const Keys& keys, const Node& node, const Place& place) {
  if (!node.is_map()) {
    throw InputError("expected keys such as '{}: ...', each with a space after its colon, but found {}",
                     keys.front().name, excerpt(to_one_line(node)));
  }
  for (const Node& entry : node.items) {
    if (!place.problems.full() && std::ranges::find(keys, entry.key, &Key::name) == keys.end()) {
      place.problems.add(entry.line, place.inside(entry.key).key,
                         "unknown key; " + unknown_key_cure(entry, keys));
    }
  }
  for (const Key& key : keys) {
    const Place inner = place.inside(key.name);
    if (const Node* entry = node.find(key.name); entry == nullptr) {
      if (key.fallback == required && key.applies()) {
        place.problems.add(inner.key, fmt::format("missing; add it ({})", key.meaning));
      }
    } else if (key.applies()) {
      read_value(key.value, *entry, inner);
    } else {
      place.problems.add(entry->line, inner.key,
                         fmt::format("only applies {}; remove it otherwise", key.condition.description));
    }
  }
}

}  // namespace

Keys operator+(Keys first, const Keys& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

void read_value(const Value& value, const Node& node, const Place& place) {
  place.problems.note_line(place.key, node.line);
  try {
    value.read(node, place);
  } catch (const InputError& error) {
    place.problems.add(node.line, place.key, error.what());
  }
}

Value section(Keys keys) {
  const auto shared = std::make_shared<const Keys>(std::move(keys));
  return {.type = "section",
          .read = [shared](const Node& node, const Place& place) { read_section(*shared, node, place); },
          .write =
              [shared] {
                Node map = map_node();
                for (const Key& key : *shared) {
                  map.add(key.name, key.applies() ? key.value.write() : Node{});
                }
                return map.items.empty() ? Node{} : map;
              },
          .keys = shared};
}

Value then(Value value, std::function<void(const Node&, const Place&)> step) {
  value.read = [first = std::move(value.read), second = std::move(step)](const Node& node,
                                                                         const Place& place) {
    first(node, place);
    second(node, place);
  };
  return value;
}

void for_each_key(const Value& value, const std::function<void(const std::string&, const Key&)>& visit,
                  const std::string& prefix) {
  if (value.keys) {
    for (const Key& key : *value.keys) {
      visit(prefix + key.name, key);
      for_each_key(key.value, visit, prefix + key.name + '.');
    }
  }
}

std::string nearest(const std::string& typed, const std::vector<std::string>& candidates) {
  const std::string lower = lower_case(typed);
  return *std::ranges::min_element(
      candidates, {}, [&](const std::string& name) { return spelling_distance(lower, lower_case(name)); });
}

bool resembles(const std::string& typed, const std::string& name) {
  constexpr std::size_t three_edits = 6;
  return spelling_distance(lower_case(typed), lower_case(name)) <= three_edits;
}

std::string joined(const std::vector<std::string>& words) { return fmt::to_string(fmt::join(words, ", ")); }

}  // namespace swsim::config
