// Declaring config keys. One declaration serves to read a key, write it, vary it and document it.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/config/problems.hpp"
#include "sim/config/yaml/tree.hpp"
#include "sim/core/quantity.hpp"
#include "sim/model/settings/settings.hpp"

namespace swsim::config {

inline bool on_sphere(const Settings& settings) {
  return std::holds_alternative<SphereSettings>(settings.grid);
}

/// Where in a config a value is being read.
struct Place {
  Problems& problems;
  Settings& settings;  ///< keys that are declared before this one have been read into it
  const std::filesystem::path& folder;
  std::string key;

  Place inside(const std::string& name) const {
    return {problems, settings, folder, key.empty() ? name : key + '.' + name};
  }
};

/// The values that a number may take, in SI.
struct Bounds {
  static constexpr double unbounded = std::numeric_limits<double>::infinity();
  double low = -unbounded;
  double high = unbounded;
  bool excludes_low = false;
};

inline constexpr Bounds any_value{};
inline constexpr Bounds not_negative{.low = 0};
inline constexpr Bounds positive{.low = 0, .excludes_low = true};

struct Measure {
  std::optional<Dimension> dimension = Dimension::none;  ///< absent: any unit will do
  Bounds range{};
};

inline constexpr Measure positive_length{Dimension::length, positive};
inline constexpr Measure positive_time{Dimension::time, positive};

struct Key;
using Keys = std::vector<Key>;

/// How one variable of a Settings is read and written. It refers to that variable, and must not outlive it.
struct Value {
  std::string type;                                     ///< for the reference page
  std::function<void(const Node&, const Place&)> read;  ///< may throw InputError
  std::function<Node()> write;                          ///< gives null for what is absent
  std::shared_ptr<const Keys> keys{};                   ///< of a section
  double* number = nullptr;                             ///< for an ensemble to vary
  Measure measure{};                                    ///< of `number`
  FieldSpec* field = nullptr;
};

/// When a key has an effect. A key that would have none is refused, not silently ignored.
struct Condition {
  std::string description{};
  std::function<bool()> holds{};
};

inline constexpr const char* required = "required";
/// The default of a key that depends on the rest of the set-up.
inline constexpr const char* chosen = "[chosen](#defaults)";

struct Key {
  std::string name;
  Value value;
  std::string meaning;
  std::string fallback{};  ///< `required`, or the default in words if it is not the variable's initial value
  Condition condition{};

  bool applies() const { return !condition.holds || condition.holds(); }
};

Keys operator+(Keys first, const Keys& rest);

/// Reads `node`, and records any InputError as a problem of the key at `place`.
void read_value(const Value& value, const Node& node, const Place& place);

/// A map with a fixed set of keys, read in the order of `keys`.
Value section(Keys keys);

/// Like `value`, but calls `step` after reading, to fill in defaults or to check what was read.
Value then(Value value, std::function<void(const Node&, const Place&)> step);

/// A section that may be left out. `declare` gives its Value for a T.
template <typename T, typename Declare>
Value optional_section(std::optional<T>& target, const Declare& declare) {
  if (target) {
    return declare(*target);
  }
  const auto draft = std::make_shared<T>();
  Value value = then(declare(*draft), [draft, &target](const Node&, const Place&) { target = *draft; });
  value.write = [] { return Node{}; };
  return value;
}

/// Calls `visit` with the dotted name of every key under `value`, each section before its keys.
void for_each_key(const Value& value, const std::function<void(const std::string&, const Key&)>& visit,
                  const std::string& prefix = "");

/// The candidate that takes the fewest edits to make from `typed`.
std::string nearest(const std::string& typed, const std::vector<std::string>& candidates);

/// Whether `typed` could be a slip for `name`.
bool resembles(const std::string& typed, const std::string& name);

std::string joined(const std::vector<std::string>& words);

}  // namespace swsim::config
