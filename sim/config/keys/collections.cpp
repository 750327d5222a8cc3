// Keys that hold names of the user's choosing, or a list of variables.
#include <algorithm>

#include "sim/config/keys/field_keys.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/formula.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

void check_parameter_name(const std::string& name) {
  if (!is_letter(name[0]) || !std::ranges::all_of(name, is_name_character)) {
    throw InputError("a name starts with a letter and holds only a-z, A-Z, digits and _; rename it");
  }
  static const auto functions = formula_functions();
  for (const auto& taken : {functions,
                            formula_variables(false, Timing::varying),
                            formula_variables(true, Timing::fixed),
                            {"pi"}}) {
    if (std::ranges::find(taken, name) != taken.end()) {
      throw InputError("'{}' already has a meaning in formulas; rename it", name);
    }
  }
}

double read_parameter(const Node& node, const std::map<std::string, double>& known) {
  const std::string& text = read_scalar(node);
  if (dimension_of(text)) {
    return read_number(node, {std::nullopt});
  }
  Formula formula(text, {}, known);
  for (const auto& other : known) {
    if (formula.uses(other.first)) {  // it would keep its value when an ensemble varies the other
      throw InputError(
          "a parameter cannot use {}, which is one too; write the expression in the formula itself",
          other.first);
    }
  }
  const double value = formula.evaluate({});
  check_range(value, {});
  return value;
}

}  // namespace

Value parameter_map(std::map<std::string, double>& parameters) {
  const auto read = [&parameters](const Node& node, const Place& place) {
    for_each_entry(node, place, [&](const Node& entry, const Place&) {
      check_parameter_name(entry.key);
      parameters[entry.key] = 1;  // so that a bad value does not also spoil each formula that uses it
      parameters[entry.key] = read_parameter(entry, parameters);
    });
  };
  const auto write = [&parameters] {
    Node map = map_node();
    for (const auto& [name, value] : parameters) {
      map.add(name, number_node(value));
    }
    return map;
  };
  return {"name: number", read, write};
}

SnapshotVariable read_snapshot_variable(const Node& node, const Settings& settings,
                                        std::span<const VariableInfo> others) {
  if (others.empty() && std::ranges::count(eddy_variables(), node.text, &VariableInfo::name) > 0) {
    throw InputError("{} is measured over a period; list it in output.means.variables", node.text);
  }
  std::vector<std::string> names = tracer_variables(settings);
  for (const auto table : {snapshot_variables(), others}) {
    for (const VariableInfo& info : table) {
      names.emplace_back(info.name);
    }
  }
  return names[read_word(node, names)];
}

Value snapshot_variable_list(std::vector<SnapshotVariable>& variables, std::span<const VariableInfo> others) {
  const auto read = [&variables, others](const Node& node, const Place& place) {
    variables.clear();
    for (const Node& item : read_items(node)) {
      if (item.text == "elevation") {  // every file has it
        continue;
      }
      const SnapshotVariable variable = read_snapshot_variable(item, place.settings, others);
      if (std::ranges::find(variables, variable) != variables.end()) {
        throw InputError("{} stands twice; keep one", excerpt(item.text));
      }
      variables.push_back(variable);
    }
  };
  const auto write = [&variables] {
    Node list = list_node({});
    for (const SnapshotVariable& variable : variables) {
      list.items.push_back(word_node(variable));
    }
    return list;
  };
  return {"list of snapshot variables", read, write};
}

Value smoothed_variable_list(SmoothingSettings& smoothing) {
  const std::vector<std::string> names{"eta1", "eta2", "velocity"};
  const std::array smoothed{&smoothing.eta1, &smoothing.eta2, &smoothing.velocity};
  const auto read = [names, smoothed](const Node& node, const Place&) {
    std::ranges::for_each(smoothed, [](bool* on) { *on = false; });
    for (const Node& item : read_items(node)) {
      *smoothed.at(read_word(item, names)) = true;
    }
  };
  const auto write = [names, smoothed] {
    Node list = list_node({});
    for (std::size_t n = 0; n < names.size(); ++n) {
      if (*smoothed.at(n)) {
        list.items.push_back(word_node(names[n]));
      }
    }
    return list;
  };
  return {"list from " + joined(names), read, write};
}

}  // namespace swsim::config
