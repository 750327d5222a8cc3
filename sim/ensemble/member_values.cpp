#include "sim/ensemble/member_values.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/ensemble/forecast_draws.hpp"
#include "sim/ensemble/random.hpp"
#include "sim/model/settings/member_lists.hpp"

namespace swsim {

MemberValues member_values(const EnsembleSettings& ensemble, int number) {
  MemberValues values;
  for (const auto& [key, variation] : ensemble.vary) {
    const RandomStream stream(ensemble.seed, key, number);
    const auto& given = variation.values;
    switch (variation.distribution) {
      case Distribution::listed:
        if (!given.empty()) {
          values[key] = given.at(list_position(ensemble, key, number));
        }
        break;
      case Distribution::normal:
        values[key] = given[0] + given[1] * stream.normals(1).front();
        break;
      case Distribution::uniform:
        values[key] = std::lerp(given[0], given[1], stream.uniform());
        break;
    }
  }
  return values;
}

std::map<std::string, std::string> member_texts(const EnsembleSettings& ensemble, int number) {
  std::map<std::string, std::string> texts;
  for (const auto& [key, variation] : ensemble.vary) {
    if (!variation.texts.empty()) {
      texts[key] = variation.listed_texts().at(list_position(ensemble, key, number));
    }
  }
  return texts;
}

bool follows_varied_input(const EnsembleSettings& ensemble, std::string_view key) {
  if (ensemble.forecast && is_one_of(key, {"forcing.cyclone.track.rows", "forcing.cyclone.later_wind_factor",
                                           "forcing.cyclone.later_rise"})) {
    return true;
  }
  return std::ranges::any_of(ensemble.vary, [&](const auto& varied) {
    const std::string input = varied.first.substr(0, varied.first.rfind('.'));
    return !varied.second.texts.empty() &&
           is_one_of(key, {varied.first, input + ".rows", input + ".lead_0", input + ".forecast"});
  });
}

std::size_t own_files_of_member(const EnsembleSettings& ensemble) {
  return std::ranges::count_if(input_table(), [&](const InputInfo& input) {
    return std::ranges::any_of(ensemble.vary, [&](const auto& varied) {
      return varied.first.starts_with(fmt::format("{}.", input.key));
    });
  });
}

MemberSettings::MemberSettings(const Settings& settings)
    : ensemble_(settings.ensemble.value_or(EnsembleSettings{})), variants_(settings) {
  if (const auto problems = list_problems(ensemble_); !problems.empty()) {
    throw InputError("{}: {}", problems.begin()->first, problems.begin()->second);
  }
  if (ensemble_.forecast) {
    land_ = tracks::land_of_relief(settings);
  }
}

void MemberSettings::draw_storm(Settings& member, int number) const {
  auto& cyclone = member.forcing.cyclone;
  if (!cyclone || cyclone->forecast.empty()) {
    throw InputError(
        "member {}: its track is no forecast of positions and winds, which ensemble.forecast needs", number);
  }
  const UnitErrors errors = draw_forecast_errors(ensemble_.seed, number, error_knot_count(cyclone->forecast));
  const ForecastSpread& sizes = ensemble_.forecast.value();
  cyclone->track =
      track_with_errors(*cyclone, sizes, errors, land_, std::holds_alternative<SphereSettings>(member.grid));
  const auto [log_stress, level_m] = draw_model_errors(member, number);
  cyclone->later_wind_factor = std::min(cyclone->later_wind_factor * std::exp(log_stress / 2), 10.0);
  cyclone->later_rise_m += level_m;
}

Settings MemberSettings::of(int number) {
  const auto texts = member_texts(ensemble_, number);
  Settings member;
  try {
    member = variants_.with(member_values(ensemble_, number), texts);
  } catch (const InputError& error) {
    throw InputError(
        "member {}: {}{}", number, error.what(),
        texts.empty() ? "\nChange the list, or narrow the distribution; a uniform one has bounds" : "");
  }
  if (ensemble_.forecast) {
    draw_storm(member, number);
  }
  return member;
}

MemberConfigs::MemberConfigs(const Settings& settings) {
  for (auto& [name, text] : resolved_sections(settings)) {
    if (name == "ensemble") {
      ensemble_section_ = std::move(text);
    }
  }
}

std::string MemberConfigs::text_of(Settings member) const {
  member.ensemble.reset();
  std::string config;
  for (const auto& [name, text] : resolved_sections(std::move(member))) {
    config += name == "ensemble" ? ensemble_section_ : text;
  }
  return config;
}

}  // namespace swsim
