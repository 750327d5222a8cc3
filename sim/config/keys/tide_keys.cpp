// The `tides` section.
#include <algorithm>

#include "sim/config/keys/field_keys.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/model/constituents.hpp"

namespace swsim::config {
namespace {

Value atlas_file_list(std::vector<std::filesystem::path>& paths) {
  const auto read = [&paths](const Node& node, const Place& place) {
    for (const Node& item : read_items(node)) {
      input_path(paths.emplace_back()).read(item, place);
    }
  };
  const auto write = [&paths] {
    Node list = list_node({});
    std::ranges::transform(paths, std::back_inserter(list.items), text_node);
    return paths.empty() ? Node{} : list;
  };
  return {"path, wildcard or list", read, write};
}

Value constants_section(std::array<HarmonicSpec, 3>& constants) {
  Keys keys;
  for (const TidalQuantity quantity : tidal_quantities) {
    const std::string prefix = tidal_key_prefixes.at(quantity);
    const bool is_height = quantity == tidal_height;
    HarmonicSpec& spec = constants.at(quantity);
    keys.push_back({prefix + "amplitude",
                    field(spec.amplitude, is_height ? Dimension::length : Dimension::speed, Timing::fixed),
                    "half the range", is_height ? required : ""});
    keys.push_back({prefix + "phase", field(spec.phase, Dimension::angle, Timing::fixed),
                    "the Greenwich lag in degrees", is_height ? required : ""});
  }
  return then(section(std::move(keys)), [&constants](const Node&, const Place& place) {
    const auto from_file = [](const OptionalField& spec) {
      return spec && std::holds_alternative<FileField>(spec->source);
    };
    for (const TidalQuantity quantity : tidal_quantities) {
      const auto& [amplitude, phase] = constants.at(quantity);
      if (amplitude.has_value() != phase.has_value() && place.problems.clear_of({place.key})) {
        throw InputError("give {0}amplitude and {0}phase together", tidal_key_prefixes.at(quantity));
      }
      if (from_file(phase) && (!from_file(amplitude) || amplitude->smooth || phase->smooth)) {
        throw InputError(
            "a phase from a file is interpolated together with its amplitude; take both from files, "
            "unsmoothed");
      }
    }
  });
}

/// A section with a key for each constituent that it holds.
Value boundary_constants(TideSettings& tides) {
  Keys given;
  for (auto& [name, constants] : tides.boundary) {
    given.push_back({name, constants_section(constants), ""});
  }
  Value value = section(std::move(given));
  value.type = "constituent: {amplitude: FIELD, phase: FIELD}";
  value.read = [&tides](const Node& node, const Place& place) {
    for_each_entry(node, place, [&](const Node& entry, const Place& inner) {
      const std::string name(constituent_named(entry.key).name);
      if (tides.boundary.contains(name)) {
        throw InputError("{} stands twice; keep one", name);
      }
      constants_section(tides.boundary[name]).read(entry, inner);
      if (std::ranges::count(tides.constituents, name) == 0 &&
          place.problems.clear_of({"tides.constituents"})) {
        throw InputError("{} is not among tides.constituents; add it there", name);
      }
    });
  };
  return value;
}

}  // namespace

Value tidal_constituent_list(std::vector<std::string>& names) {
  const auto read = [&names](const Node& node, const Place&) {
    for (const Node& item : read_items(node)) {
      const std::string name(constituent_named(read_scalar(item)).name);
      if (std::ranges::count(names, name) > 0) {
        throw InputError("{} stands twice; keep one", name);
      }
      names.push_back(name);
    }
  };
  const auto write = [&names] {
    Node list = list_node({});
    std::ranges::transform(names, std::back_inserter(list.items), word_node);
    return list;
  };
  return {"list of constituents", read, write};
}

Value tides_section(TideSettings& tides) {
  const Value keys = section({
      {"constituents", tidal_constituent_list(tides.constituents), "by name, such as [M2, S2, K1, O1]",
       required},
      {"potential", flag(tides.potential), "the pull of the Moon and the Sun, less the Earth's own tide",
       "true on a sphere"},
      {"self_attraction", number(tides.self_attraction, {Dimension::none, {0, 0.5}}),
       "the share of the surface's pressure gradient that self-attraction and loading cancel", chosen},
      {"compensate_weather", flag(tides.compensates_weather),
       "weaken the weather by that share too, so that it raises no surge",
       "true if self_attraction is chosen"},
      {"ramp", number(tides.ramp_s, {Dimension::time, not_negative}), "like forcing.ramp, for the tide alone",
       chosen},
      {"atlas",
       section({{"file", atlas_file_list(tides.atlas), "NetCDF files of FES, EOT, GOT, HAMTIDE or TPXO",
                 required}}),
       "heights, and currents if it has them, for the open and level sides"},
      {"boundary", boundary_constants(tides),
       "the same by hand, before the atlas; u_amplitude, u_phase, v_amplitude and v_phase give the current"},
  });
  return then(keys, [&tides](const Node& node, const Place& place) {
    if (node.find("potential") == nullptr) {
      tides.potential = on_sphere(place.settings);
    }

    if (!place.problems.clear_of({"grid", "tides"})) {
      return;
    }
    if (tides.potential && !on_sphere(place.settings)) {
      place.problems.add("tides.potential",
                         "needs longitudes and latitudes; on a plane, bring the tide in at a side");
    } else if (!tides.potential && !tides.at_sides() && tides.self_attraction == 0) {
      throw InputError("nothing drives them; turn on the potential, or give an atlas or a boundary");
    }
  });
}

}  // namespace swsim::config
