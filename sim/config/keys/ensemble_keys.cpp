#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/config/dotted_key.hpp"
#include "sim/config/keys/varied_inputs.hpp"
#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/model/settings/member_lists.hpp"

namespace swsim::config {
namespace {

Value seed_value(std::uint64_t& seed) {
  const auto read = [&seed](const Node& node, const Place&) {
    const std::string digits = replace_all(read_scalar(node), "_", "");
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), seed);
    if (error != std::errc{} || *end != '\0') {  // such as 1e6, which a double holds exactly up to 2^53
      const double value = read_number(node, {Dimension::none, {0, 9e15}});
      if (value != std::floor(value)) {
        throw InputError("{} is not a whole number; round it", excerpt(node.text));
      }
      seed = static_cast<std::uint64_t>(value);
    }
  };
  return {"whole number, at least 0", read, [&seed] { return word_node(std::to_string(seed)); }};
}

Variation read_variation(const Node& node, const Measure& measure) {
  if (node.is_list()) {
    return {Distribution::listed, read_numbers(node, measure)};
  }
  if (node.items.size() != 1) {
    throw InputError("expected [one value a member], {{normal: [mean, sd]}} or {{uniform: [low, high]}}");
  }
  const Node& numbers = node.items.front();
  if (read_word(word_node(numbers.key), {"normal", "uniform"}) == 0) {
    const auto [mean, deviation] = read_pair(numbers, {measure.dimension});
    check_range(mean, measure);
    check_range(deviation, {measure.dimension, not_negative});
    return {Distribution::normal, {mean, deviation}};
  }
  const auto [low, high] = read_pair(numbers, measure);
  if (high < low) {
    throw InputError("give the low end of a uniform distribution first");
  }
  return {Distribution::uniform, {low, high}};
}

/// A list of [upper, lower], one a member, as a list for each layer.
std::vector<Node> density_lists(const Node& pairs) {
  if (!pairs.is_list() || !std::ranges::all_of(pairs.items, &Node::is_list)) {
    throw InputError("give one [upper, lower] a member, or vary {} or {} by itself", layer_density_key(0),
                     layer_density_key(1));
  }
  std::vector<Node> lists(layer_names.size(), list_node({}));
  for (std::size_t layer = 0; layer < lists.size(); ++layer) {
    lists[layer].key = layer_density_key(layer);
    for (const Node& pair : pairs.items) {
      lists[layer].items.push_back(number_node(read_pair(pair, {}).at(layer)));
    }
  }
  return lists;
}

/// Crossing the files of wind_u with those of wind_v would mix the weather of different members. So the lists
/// of one FIELD key, such as `file`, stay paired within a section. So do densities that are given in pairs.
std::string pairing_group(const std::string& key) {
  const auto names = split(key, '.');
  if (chooses_input(key) || (names.size() > 2 && names.back() == "scale")) {
    return fmt::format("{}.*.{}", fmt::join(names.begin(), names.end() - 2, "."), names.back());
  }
  return key == density_key ? key : "";
}

Node variation_node(const Variation& variation) {
  if (variation.distribution != Distribution::listed) {
    Node drawn = map_node();
    drawn.add(variation.distribution == Distribution::normal ? "normal" : "uniform",
              numbers_node(variation.values));
    return drawn;
  }
  Node list = numbers_node(variation.values);
  std::ranges::transform(variation.texts, std::back_inserter(list.items), text_node);
  return variation.matches ? list.items.front() : list;
}

Node density_pairs(const std::map<std::string, Variation>& vary) {
  const auto& upper = vary.at(layer_density_key(0)).values;
  Node pairs = list_node({});
  for (std::size_t n = 0; n < upper.size(); ++n) {
    pairs.items.push_back(numbers_node(std::array{upper[n], vary.at(layer_density_key(1)).values.at(n)}));
  }
  return pairs;
}

Node variations_node(const EnsembleSettings& ensemble) {
  Node map = map_node();
  for (const auto& [key, variation] : ensemble.vary) {
    if (variation.group != density_key) {
      map.add(key, variation_node(variation));
    } else if (key == layer_density_key(0)) {
      map.add(density_key, density_pairs(ensemble.vary));
    }
  }
  return map;
}

Value variation_map(EnsembleSettings& ensemble) {
  const auto read = [&ensemble](const Node& node, const Place& place) {
    const auto numbers = variable_numbers(place.settings);
    for_each_entry(node, place, [&](const Node& entry, const Place&) {
      if (place.problems.full()) {
        return;
      }
      for (const Node& varied : entry.key == density_key ? density_lists(entry) : std::vector{entry}) {
        const std::string key = with_layer_names(varied.key);
        Variation variation = chooses_input(key)
                                  ? read_input_variation(varied, place)
                                  : read_variation(varied, find_variable_number(numbers, key).measure);
        variation.group = ensemble.combine == Combination::product ? pairing_group(entry.key) : "";
        if (!ensemble.vary.emplace(key, std::move(variation)).second) {
          throw InputError("{} is varied twice; keep one", key);
        }
      }
    });
  };
  return {"dotted key: list, wildcard or distribution", read,
          [&ensemble] { return variations_node(ensemble); }};
}

Value perturbation_section(Perturbation& perturbation) {
  return section({
      {"amplitude", number(perturbation.amplitude_m, {Dimension::length, not_negative}), "root mean square",
       required},
      {"length", number(perturbation.length_m, {Dimension::length, positive}), "correlation length",
       required},
  });
}

Value forecast_section(ForecastSpread& forecast) {
  const Value keys = section({
      {"basin", choice(forecast.basin, {"auto", "atlantic", "east_pacific", "west_pacific", "southern"}),
       "whose errors are used; auto goes by where the storm is"},
      {"model_error", number(forecast.model_error, {Dimension::none, {0, 1}}),
       "the surge model's own error, as a share of the surge; it scales each member's wind stress"},
      {"level_error", number(forecast.level_error_m, {Dimension::length, {0, 3}}),
       "its error in the level of the whole sea, which enters through the open sides"},
      {"spread", number(forecast.spread, {Dimension::none, {0, 3}}), "multiplies those errors"},
  });
  return then(keys, [](const Node&, const Place& place) {
    const auto& cyclone = place.settings.forcing.cyclone;
    const bool has_forecast = cyclone ? !cyclone->forecast.empty() : is_nest(place.settings);
    if (!has_forecast && place.problems.clear_of({"forcing.cyclone", "time.start", "time.duration"})) {
      throw InputError(
          "needs a forecast of positions and winds, of 15 days at most, in forcing.cyclone.track; give an "
          "advisory's text, or a deck or a table with its time as `issued`");
    }
  });
}

Value threshold_map(std::map<SnapshotVariable, std::vector<double>>& thresholds) {
  const auto read = [&thresholds](const Node& node, const Place& place) {
    for_each_entry(node, place, [&](const Node& entry, const Place&) {
      const SnapshotVariable variable = read_snapshot_variable(word_node(entry.key), place.settings);
      const auto dimension = dimension_of(fmt::format("1 {}", info_of(variable).units));
      const auto levels = read_numbers(entry, {dimension.value_or(Dimension::none)});
      if (std::ranges::adjacent_find(levels, std::greater_equal{}) != levels.end()) {
        throw InputError("list the thresholds in rising order, each once");
      }
      thresholds[variable] = levels;
    });
  };
  const auto write = [&thresholds] {
    Node map = map_node();
    for (const auto& [variable, levels] : thresholds) {
      map.add(variable, numbers_node(levels));
    }
    return map;
  };
  return {"variable: list", read, write};
}

Value quantile_list(std::vector<double>& quantiles) {
  const auto read = [&quantiles](const Node& node, const Place&) {
    const bool none = node.is_list() && node.items.empty();
    quantiles = none ? std::vector<double>{} : read_numbers(node, {Dimension::none, {0, 1}});
    if (std::ranges::adjacent_find(quantiles, std::greater_equal{}) != quantiles.end()) {
      throw InputError("list the quantiles in rising order, each once");
    }
  };
  return {"list of numbers from 0 to 1", read, [&quantiles] { return numbers_node(quantiles); }};
}

void settle_member_count(EnsembleSettings& ensemble, const Place& place) {
  if (!place.problems.clear_of({"ensemble.members", "ensemble.combine", "ensemble.vary"})) {
    return;
  }
  if (ensemble.members == 0) {
    const double count = members_in_lists(ensemble);
    if (count > max_members) {
      throw InputError("the lists in vary make {:.0f} members, which is over the limit of {}", count,
                       max_members);
    }
    ensemble.members = static_cast<int>(count);
  } else if (std::ranges::any_of(ensemble.vary,
                                 [](const auto& varied) { return varied.second.matches != nullptr; })) {
    return;  // a run checks the wildcards, but the config in its output must stay readable without the files
  }
  const auto problems = list_problems(ensemble);
  for (const auto& [key, message] : problems) {
    place.problems.add(key, message);
  }
  if (ensemble.members == 0 && problems.empty()) {
    place.problems.add("ensemble.members", "missing; add it, since no list in ensemble.vary gives the count");
  }
}

}  // namespace

Value ensemble_section(EnsembleSettings& ensemble) {
  const Value keys = section({
      {"members", count(ensemble.members, 1, max_members), "how many runs", "what the lists in vary make"},
      {"seed", seed_value(ensemble.seed), "of all random draws"},
      {"combine", choice(ensemble.combine, {"paired", "product"}),
       "a member takes the same place in each list, or each combination of the lists is a member"},
      {"vary", variation_map(ensemble), "numbers and input files that differ between members"},
      {"forecast", optional_section(ensemble.forecast, forecast_section),
       "each member's storm is drawn from [the errors of forecasts](storms.md#members-of-a-forecast); {} "
       "turns it on"},
      {"perturb",
       section({{"eta1", optional_section(ensemble.perturb_eta1, perturbation_section), "of the surface"},
                {"eta2", optional_section(ensemble.perturb_eta2, perturbation_section), "of the interface"}}),
       "random fields added to the initial condition of every member but 0"},
      {"thresholds", threshold_map(ensemble.thresholds), "levels whose chance of being passed is mapped"},
      {"quantiles", quantile_list(ensemble.quantiles), "mapped for each snapshot variable; [] for none"},
      {"keep", choice(ensemble.keep, {"members", "statistics"}),
       "with statistics, no member has files of its own"},
  });
  return then(keys, [&ensemble](const Node&, const Place& place) { settle_member_count(ensemble, place); });
}

std::map<std::string, VariableNumber> variable_numbers(Settings& settings) {
  std::map<std::string, VariableNumber> numbers;
  for (auto& [name, value] : settings.parameters) {
    numbers["parameters." + name] = {&value, {std::nullopt}};
  }
  for_each_key(declare_config(settings), [&](const std::string& dotted, const Key& key) {
    const bool in_scope =
        dotted.starts_with("physics.") || dotted.starts_with("layers.") || dotted.starts_with("mixing.") ||
        (!settings.tracers.empty() && dotted.starts_with("tracers.")) ||
        (settings.tides && dotted.starts_with("tides.")) ||
        (settings.earthquake && dotted.starts_with("earthquake.")) ||
        (!settings.drifters.empty() && dotted.starts_with("drifters.")) ||
        (!settings.rivers.empty() && dotted.starts_with("rivers.") && !dotted.ends_with(".radius")) ||
        (dotted.starts_with("forcing.") && dotted != "forcing.interval");
    const bool in_use = settings.forcing.cyclone || !dotted.starts_with("forcing.cyclone.");
    if (in_scope && in_use && key.value.number != nullptr) {
      numbers[dotted] = {key.value.number, key.value.measure};
    }
    if (auto* file = std::get_if<FileField>(key.value.field != nullptr ? &key.value.field->source : nullptr);
        file != nullptr && file->scale && !dotted.starts_with("bathymetry.")) {
      numbers[dotted + ".scale"] = {&*file->scale, {}};
    }
  });
  return numbers;
}

VariableNumber find_variable_number(const std::map<std::string, VariableNumber>& numbers,
                                    const std::string& key) {
  if (const auto found = numbers.find(key); found != numbers.end()) {
    return found->second;
  }
  std::vector<std::string> keys;
  keys.reserve(numbers.size());
  for (const auto& entry : numbers) {
    keys.push_back(entry.first);
  }
  const std::string guess = nearest(key, keys);
  throw InputError(
      "cannot vary: it must be a number that the config has under physics, layers, parameters, tides, "
      "earthquake, drifters, rivers, mixing, tracers or forcing, other than forcing.interval, or an input's "
      "file, as in "
      "forcing.wind_u.file. "
      "To vary a formula, vary a parameter in it{}",
      resembles(key, guess) ? "; the nearest is '" + guess + "'" : "");
}

}  // namespace swsim::config
