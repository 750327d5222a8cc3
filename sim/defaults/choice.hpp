// What the rules of this folder share.
#pragma once

#include <utility>

#include "sim/defaults/defaults.hpp"

namespace swsim {

struct Choice {
  bool is_open(std::string_view key) const { return !settings.given.contains(key); }
  /// Sets a key that the config leaves out. `words` go into the summary if that changes it.
  template <typename Value>
  void choose(std::string_view key, Value& target, const Value& value, const std::string& words = "") {
    if (is_open(key) && std::exchange(target, value) != value && !words.empty()) {
      notes.push_back(words);
    }
  }
  bool resumes() const { return earlier && earlier->is_resumed; }
  bool starts_at_rest() const {
    return !settings.fields.from_file(input::initial.eta1) && !settings.fields[input::initial.u1] &&
           !settings.fields[input::initial.v1];
  }

  Settings& settings;
  const Grid& grid;
  InputLibrary& inputs;
  const std::optional<EarlierRun>& earlier;
  std::vector<std::string> notes{};
  std::optional<Settings> parent{};  ///< of a nest
};

/// In the order of BoundarySettings::sides().
inline constexpr std::array side_keys{"boundaries.west", "boundaries.east", "boundaries.south",
                                      "boundaries.north"};

// Each rule may rely on those before it.
void fit_layers_to_the_sea(Choice& choice, const Ground& ground);
void follow_parent_run(Choice& choice);
void choose_entrainment(Choice& choice);
void choose_sides(Choice& choice, bool is_real_coast);
void ramp_cyclone(Choice& choice, const Ground& ground);
void choose_for_forecast(Choice& choice);
void choose_forcing_interval(Choice& choice, const std::vector<Settings>& members);

}  // namespace swsim
