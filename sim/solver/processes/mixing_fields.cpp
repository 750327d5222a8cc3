#include "sim/solver/processes/mixing_fields.hpp"

#include <utility>

#include "sim/model/tracer_fields.hpp"

namespace swsim {
namespace {

std::optional<double> uniform_value(const FieldSpec& spec) {
  const auto* const number = std::get_if<double>(&spec.source);
  return number != nullptr && !spec.smooth ? std::optional(*number) : std::nullopt;
}

/// Absent if the river takes the value of the water that it joins.
std::optional<double> value_in_river(const Settings& settings, std::size_t tracer, std::size_t river) {
  const auto& values = settings.rivers[river].tracers;
  const auto given = values.find(settings.tracers[tracer].name);
  return given != values.end() ? given->second : settings.tracers[tracer].fresh;
}

}  // namespace

int mixing_field_planes(const Settings& settings) {
  const auto of_tracers = std::ranges::count_if(
      tracer_fields(settings), [](const TracerField& field) { return !uniform_value(*field.spec); });
  return static_cast<int>(of_tracers + settings.fields.given(FieldUse::mixing).size() +
                          (settings.rivers.empty() ? 0 : 2 * settings.tracers.size()));
}

MixingFields::MixingFields(const Batch& batch) : batch_(batch) {
  if (batch.terms.rivers && batch.terms.tracers > 0) {
    rivers_.emplace(batch);
    river_planes_ = 2 * batch.terms.tracers;
  }
  std::vector<records::Coefficient> all;
  for (const Member& member : batch.members) {
    std::ranges::copy(coefficients_of(member.settings), std::back_inserter(all));
  }
  coefficients_ = batch.queue().upload(narrowed_records(all, batch.precision));
  planes_ = batch.allocate(river_planes_ + static_cast<int>(given_.size()));
}

records::Coefficient MixingFields::coefficient_of(const std::string& key, const OptionalField& spec) {
  if (const auto number = spec ? uniform_value(*spec) : 0) {
    return {*number, -1};
  }
  if (std::ranges::count(given_, key, &Given::key) == 0) {
    given_.push_back(
        {key, river_planes_ + static_cast<int>(given_.size()), std::vector<SharedField>(batch_.size())});
  }
  return {0, static_cast<double>(std::ranges::find(given_, key, &Given::key)->plane)};
}

// In the order of kernels/mixing/mixing.h.
std::vector<records::Coefficient> MixingFields::coefficients_of(const Settings& settings) {
  std::vector<records::Coefficient> all;
  const auto add_numbers = [&](std::initializer_list<double> numbers) {
    std::ranges::transform(numbers, std::back_inserter(all), [](double number) {
      return records::Coefficient{number, -1};
    });
  };
  for (const std::string_view key : {input::upwelling, input::restoring_time, input::restoring_target}) {
    all.push_back(coefficient_of(std::string(key), settings.fields[key]));
  }
  add_numbers({settings.mixing.richardson, settings.mixing.bottom_richardson, settings.mixing.stirring});
  const std::array<std::size_t, 2> layers{0, settings.layers.is_stratified() ? 1U : 0U};
  for (double river_plane = 0; const TracerSettings& tracer : settings.tracers) {
    for (const std::size_t layer : layers) {
      const bool takes_initial = !tracer.outside.at(layer);
      const OptionalField& spec = takes_initial ? tracer.initial.at(layer) : tracer.outside.at(layer);
      all.push_back(coefficient_of(tracer_key(tracer, takes_initial ? "initial" : "outside", layer),
                                   batch_.terms.open_sides ? spec : std::nullopt));
    }
    for (const auto& [name, fields] : {std::pair{"source", &tracer.source}, {"decay", &tracer.decay}}) {
      for (const std::size_t layer : layers) {
        all.push_back(coefficient_of(tracer_key(tracer, name, layer), fields->at(layer)));
      }
    }
    all.push_back(coefficient_of(tracer_key(tracer, "surface_flux"), tracer.surface_flux));
    all.push_back(coefficient_of(tracer_key(tracer, "piston"), tracer.piston));
    add_numbers({tracer.diffusivity_m2_s, tracer.lapse_per_m, tracer.buoyancy_m_s2, tracer.fresh.value_or(0),
                 static_cast<double>(tracer.fresh.has_value())});
    std::generate_n(std::back_inserter(all), 2, [&] {
      return records::Coefficient{0, rivers_ ? river_plane++ : -1};
    });
  }
  return all;
}

// Where rivers share a cell, each counts by its discharge.
void MixingFields::send_rivers(double time_s) const {
  const auto inflow = [&](const std::function<double(const Settings&, std::size_t)>& factor) {
    constexpr double trickle_m3_s = 1e-12;  // a river that is dry just now may have run since the last step
    return rivers_.value().inflows_m_s(time_s, [&](const Member& member, std::size_t river, double m3_s) {
      return std::max(m3_s, trickle_m3_s) * factor(member.settings, river);
    });
  };
  const Field whole = inflow([](const Settings&, std::size_t) { return 1.0; });
  for (int plane = 0; plane < river_planes_; ++plane) {
    Field shares = inflow([plane](const Settings& settings, std::size_t river) {
      const auto value = value_in_river(settings, plane / 2, river);
      return !value ? 0 : plane % 2 == 0 ? *value : 1;
    });
    std::ranges::transform(shares, whole, shares.begin(), std::divides{});
    rivers_.value().scatter(shares, planes_, plane);
  }
}

void MixingFields::move_to(double time_s) {
  if (time_s_ != time_s && planes_.count > 0) {
    batch_.slab.team.together([&] { send_fields(time_s); });
    time_s_ = time_s;
  }
}

void MixingFields::send_fields(double time_s) {
  for (Given& given : given_) {
    std::vector<SharedField> changed;
    for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
      const SharedField field = batch_.members[slot].inputs->field(given.key, time_s);
      changed.push_back(field == given.sent[slot] ? nullptr : field);
    }
    batch_.write_all(planes_, given.plane, changed);
    std::ranges::transform(changed, given.sent, given.sent.begin(),
                           [](const auto& now, const auto& then) { return now ? now : then; });
  }
  if (rivers_ && (!time_s_ || rivers_->varies())) {
    send_rivers(time_s);
  }
}

}  // namespace swsim
