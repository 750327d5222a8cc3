#include "sim/io/results/meaning.hpp"

#include <algorithm>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

constexpr const char* source_attribute = "swsim_variable";
constexpr const char* statistic_attribute = "swsim_statistic";

/// By Statistic. Each is the value of the attribute, and the ending of the variable's name.
constexpr auto statistic_words = std::to_array<std::string_view>(
    {"", "mean", "std", "min", "max", "quantile", "exceedance", "probability", "eof"});

const VariableInfo* table_row_named(std::string_view name) {
  const auto table = snapshot_variables();
  const auto found = std::ranges::find(table, name, &VariableInfo::name);
  return found == table.end() ? nullptr : &*found;
}

/// Statistics from swsim 0.1 have no attributes for this, but only the names that statistic_name() gives.
Meaning meaning_in_early_statistics(const std::string& name) {
  using enum Statistic;
  for (const auto& row : snapshot_variables()) {
    for (const Statistic statistic : {mean, standard_deviation, minimum, maximum, exceedance}) {
      if (statistic_name(row.name, statistic) == name) {
        return {&row, statistic};
      }
    }
  }
  return {};
}

}  // namespace

void record_meaning(FileVariable& variable, std::string_view source, Statistic statistic) {
  variable.attributes[source_attribute] = std::string(source);
  variable.attributes[statistic_attribute] =
      std::string(statistic_words.at(static_cast<std::size_t>(statistic)));
}

std::string statistic_name(std::string_view source, Statistic statistic) {
  return fmt::format("{}_{}", source, statistic_words.at(static_cast<std::size_t>(statistic)));
}

ValueTraits traits_of(std::string_view name) {
  const VariableInfo* const row = table_row_named(name);
  const auto has = [row](ValueTrait trait) { return row != nullptr && (row->traits & trait) != 0; };
  ValueTraits traits{.centred_on_zero = has(centred_on_zero),
                     .non_negative = has(non_negative),
                     .heavy_tailed = has(heavy_tailed),
                     .surface_height = has(surface_height),
                     .water_depth = has(depth_of_water),
                     .phase = name.ends_with("_phase")};
  if (has(never_if_missing)) {
    traits.gap_rank = GapRank::highest;
  } else if (traits.surface_height || traits.non_negative) {
    traits.gap_rank = GapRank::lowest;
  }
  return traits;
}

Meaning meaning_of(const OutputReader& file, const std::string& name) {
  if (const auto source = file.text_attribute(source_attribute, name)) {
    const auto word = file.text_attribute(statistic_attribute, name).value_or("other");
    return {table_row_named(*source),
            static_cast<Statistic>(std::ranges::find(statistic_words, word) - statistic_words.begin())};
  }
  const auto* const row = table_row_named(name);
  if (row != nullptr && !file.text_attribute("members_used")) {
    return {row, Statistic::none};
  }
  return meaning_in_early_statistics(name);
}

const ResultVariable* find_by_meaning(const OutputReader& file, std::string_view source,
                                      Statistic statistic) {
  const auto found = std::ranges::find_if(file.variables(), [&](const ResultVariable& variable) {
    const Meaning meaning = meaning_of(file, variable.name);
    return meaning.is_of(source) && meaning.statistic == statistic;
  });
  return found == file.variables().end() ? nullptr : &*found;
}

}  // namespace swsim
