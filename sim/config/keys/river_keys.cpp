// The `rivers` section.
#include "sim/config/keys/named_sections.hpp"
#include "sim/config/schema.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/formula.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

Value table_section(DischargeTable& table) {
  const std::string found = "found from the table";
  return section({
      {"file", input_path(table.file), "a table of times and discharges, such as a download from the USGS",
       required},
      {"column", free_text(table.column), "the heading of the discharges", found},
      {"site", free_text(table.site), "needed when the table has several", found},
      {"units", free_text(table.units), "of the discharges, such as cfs", "those that it states, or m3/s"},
      {"zone", free_text(table.zone), "of its times", "that which it states, or UTC"},
  });
}

Value discharge_value(River& river) {
  constexpr Measure measure{Dimension::discharge};
  const auto read = [&river, measure](const Node& node, const Place& place) {
    if (node.is_map()) {
      table_section(river.discharge.emplace<DischargeTable>()).read(node, place);
    } else if (dimension_of(read_scalar(node))) {
      river.discharge = read_number(node, measure);
    } else if (is_one_of(std::filesystem::path(lower_case(node.text)).extension().string(),
                         {".csv", ".txt", ".rdb", ".tsv"})) {
      throw InputError("{} is not a formula; to read a table, write {{file: NAME}}", excerpt(node.text));
    } else {
      [[maybe_unused]] const Formula compiles(node.text, {"t"}, place.settings.parameters);
      river.discharge = FormulaField{node.text};
    }
  };
  const auto write = [&river, measure] {
    if (auto* const table = std::get_if<DischargeTable>(&river.discharge)) {
      return table_section(*table).write();
    }
    const auto* const formula = std::get_if<FormulaField>(&river.discharge);
    return formula != nullptr ? text_node(formula->text)
                              : number_node(std::get<double>(river.discharge), measure);
  };
  thread_local DischargeTable blank;
  return {"discharge, a formula in t, or a table", read,   write, table_section(blank).keys,
          std::get_if<double>(&river.discharge),   measure};
}

Value tracer_values(std::map<std::string, double>& values) {
  const auto read = [&values](const Node& node, const Place& place) {
    for_each_entry(node, place, [&](const Node& entry, const Place&) {
      if (std::ranges::count(place.settings.tracers, entry.key, &TracerSettings::name) == 0 &&
          place.problems.clear_of({"tracers"})) {
        throw InputError("no tracer has this name; add it under `tracers`");
      }
      values[entry.key] = read_number(entry, {});
    });
  };
  const auto write = [&values] {
    Node map = map_node();
    for (const auto& [name, value] : values) {
      map.add(name, number_node(value));
    }
    return values.empty() ? Node{} : map;
  };
  return {"name: number", read, write};
}

Value river_section(River& river, const Settings& settings) {
  return section({
      {"at", position(river.position, settings), "where it enters", required},
      {"radius", number(river.radius_m, {Dimension::length, {0, 1e6}}), "its water is spread over this disc"},
      {"discharge", discharge_value(river), "m³/s; a negative one takes water while there is any", required},
      {"scale", number(river.scale, {}), "multiplies the discharge"},
      {"tracers", tracer_values(river.tracers), "their values in its water", "those in rain"},
  });
}

}  // namespace

Value rivers_section(Settings& settings) {
  return named_sections(settings.rivers,
                        [&settings](River& river) { return river_section(river, settings); });
}

}  // namespace swsim::config
