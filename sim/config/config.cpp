#include "sim/config/config.hpp"

#include <algorithm>

#include "sim/config/keys/track_keys.hpp"
#include "sim/config/keys/varied_inputs.hpp"
#include "sim/config/nesting.hpp"
#include "sim/config/overrides.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/config/yaml/yaml_reader.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/wildcards.hpp"
#include "sim/io/output/output_reader.hpp"

namespace swsim {
namespace {

using config::Node;

void for_each_file_field(Settings& settings, const std::function<void(FileField&)>& visit) {
  config::for_each_key(config::declare_config(settings), [&](const std::string&, const config::Key& key) {
    if (auto* file =
            std::get_if<FileField>(key.value.field != nullptr ? &key.value.field->source : nullptr)) {
      visit(*file);
    }
  });
  for (FieldSpec& overlay : settings.bathymetry.overlays) {
    if (auto* file = std::get_if<FileField>(&overlay.source)) {
      visit(*file);
    }
  }
}

void for_each_table_or_line_file(Settings& settings,
                                 const std::function<void(std::filesystem::path&)>& visit) {
  for (LeveeSettings& levee : settings.bathymetry.levees) {
    if (!levee.file.empty()) {
      visit(levee.file);
    }
  }
  for (River& river : settings.rivers) {
    if (auto* const table = std::get_if<DischargeTable>(&river.discharge)) {
      visit(table->file);
    }
  }
}

void for_each_varied_file(Settings& settings, const std::function<void(std::string&)>& visit) {
  if (settings.ensemble) {
    for (auto& [key, variation] : settings.ensemble->vary) {
      if (key.ends_with(".file")) {
        std::ranges::for_each(variation.texts, visit);
      }
    }
  }
}

Node tree_without_folders(Settings settings) {
  for_each_varied_file(settings, [](std::string& path) { path = std::filesystem::path(path).filename(); });
  for_each_table_or_line_file(settings, [](auto& path) { path = path.filename(); });
  if (auto& cyclone = settings.forcing.cyclone) {
    cyclone->track_file = cyclone->track_file.filename();
  }
  for_each_file_field(settings, [](FileField& file) {
    std::ranges::for_each(file.paths, [](auto& path) { path = path.filename(); });
  });
  if (settings.tides) {
    std::ranges::for_each(settings.tides->atlas, [](auto& path) { path = path.filename(); });
  }
  return config::declare_config(settings).write();
}

std::vector<std::string> keys_in(const Node& before, const Node& after) {
  std::vector<std::string> keys;
  for (const Node* map : {&before, &after}) {
    for (const Node& entry : map->items) {
      if (map == &before || before.find(entry.key) == nullptr) {
        keys.push_back(entry.key);
      }
    }
  }
  return keys;
}

void collect_changes(const Node& before, const Node& after, const std::string& key,
                     std::vector<ChangedKey>& changes) {
  const auto shown = [](const Node& node) { return node.is_null() ? "not set" : to_one_line(node); };
  if (shown(before) == shown(after)) {
    return;
  }
  const std::size_t known = changes.size();
  if ((before.is_map() || before.is_null()) && (after.is_map() || after.is_null())) {
    for (const std::string& name : keys_in(before, after)) {
      const auto entry = [&](const Node& map) {
        return map.find(name) != nullptr ? *map.find(name) : Node{};
      };
      collect_changes(entry(before), entry(after), key.empty() ? name : fmt::format("{}.{}", key, name),
                      changes);
    }
  } else if (before.is_list() && after.is_list() && !before.items.empty() && before.items.front().is_list()) {
    const auto [old_row, new_row] = std::ranges::mismatch(before.items, after.items, {}, shown, shown);
    changes.push_back({key, old_row == before.items.end() ? "no such row" : shown(*old_row),
                       new_row == after.items.end() ? "no such row" : shown(*new_row)});
  }
  if (changes.size() == known) {  // a single value, or the same stations in another order
    changes.push_back({key, shown(before), shown(after)});
  }
}

}  // namespace

Settings load_config(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  return parse_config(read_bytes(file), file, overrides);
}

Settings parse_config(const std::string& text, const std::filesystem::path& file,
                      const std::vector<std::string>& overrides) {
  config::Problems problems(file.string());
  Node root = config::read_yaml(decode_text(text, file), problems);
  if (root.is_null()) {
    root = config::map_node();
  }
  for (const std::string& assignment : overrides) {
    if (root.is_map()) {
      config::apply_override(root, assignment, problems);
    }
  }
  Settings settings;
  settings.output.file = file.filename().replace_extension(".nc");
  const auto folder = (std::filesystem::current_path() / file).parent_path();
  config::expand_parent(root, folder, problems);
  config::fill_in_varied_inputs(root, folder, problems);
  config::fill_in_forecast_period(root, folder, problems);
  config::read_value(config::declare_config(settings), root, {problems, settings, folder, ""});
  if (root.is_map()) {
    config::check_consistency(settings, problems, false);
  }
  problems.throw_if_any();
  return settings;
}

Settings parse_stored_config(const std::string& text, const std::filesystem::path& file,
                             const std::vector<std::string>& overrides) {
  Settings settings = parse_config(text, file, overrides);
  if (const bool before_format_3 = !settings.given.contains("bathymetry.keep_edge_seas"); before_format_3) {
    settings.bathymetry.keep_edge_seas = false;
    if (auto& cyclone = settings.forcing.cyclone; cyclone && cyclone->profile == CycloneProfile::holland) {
      cyclone->profile = CycloneProfile::holland_gradient;
    }
  }
  if (auto& cyclone = settings.forcing.cyclone;
      cyclone && !settings.given.contains("forcing.cyclone.blend")) {
    cyclone->blend_radii.reset();  // the vortex added to the given weather then
  }
  return settings;
}

void take_unless_given(Settings& settings, Settings earlier, const std::set<std::string>& keys) {
  std::map<std::string, Node> values;
  config::for_each_key(config::declare_config(earlier),
                       [&](const std::string& dotted, const config::Key& key) {
                         if (keys.contains(dotted) && settings.given.insert(dotted).second) {
                           values[dotted] = key.value.write();
                         }
                       });
  config::Problems problems("the config of the earlier run");
  const std::filesystem::path no_folder;
  config::for_each_key(
      config::declare_config(settings), [&](const std::string& dotted, const config::Key& key) {
        if (const auto value = values.find(dotted); value != values.end() && !value->second.is_null()) {
          config::read_value(key.value, value->second, {problems, settings, no_folder, dotted});
        }
      });
  problems.throw_if_any();
}

void settle_defaults(Settings& settings, const std::filesystem::path& file) {
  config::settle_dependent_keys(settings);
  config::Problems problems(file.string());
  config::check_consistency(settings, problems);
  problems.throw_if_any();
}

Settings settings_of_run(const OutputReader& file) {
  return parse_stored_config(file.text("swsim_config"), file.path());
}

std::vector<std::filesystem::path> input_files(const Settings& settings) {
  std::vector<std::filesystem::path> files;
  Settings copy = settings;
  for_each_file_field(
      copy, [&](const FileField& file) { files.insert(files.end(), file.paths.begin(), file.paths.end()); });
  for_each_varied_file(copy, [&](const std::string& path) { files.emplace_back(path); });
  files = matching_files(files);
  for_each_table_or_line_file(copy, [&](const auto& path) { files.push_back(path); });
  if (settings.earthquake && !settings.earthquake->file.empty()) {
    files.push_back(settings.earthquake->file);
  }
  if (settings.tides) {
    std::ranges::copy(matching_files(settings.tides->atlas), std::back_inserter(files));
  }
  if (settings.forcing.cyclone && !settings.forcing.cyclone->track_file.empty()) {
    files.push_back(settings.forcing.cyclone->track_file);
    if (const auto& keys = settings.forcing.cyclone->track_keys; keys.contains("past")) {
      files.emplace_back(keys.at("past"));
    }
  }
  std::ranges::copy(matching_files(settings.layers.profile.files), std::back_inserter(files));
  for (const auto& gauges : {settings.output.station_file.path, settings.forcing.background.gauges}) {
    if (!gauges.empty()) {
      files.push_back(gauges);
    }
  }
  return files;
}

std::string resolved_config(const Settings& settings) {
  Settings copy = settings;
  return to_yaml(config::declare_config(copy).write());
}

std::vector<std::pair<std::string, std::string>> resolved_sections(Settings settings) {
  std::vector<std::pair<std::string, std::string>> sections;
  const config::Value root = config::declare_config(settings);
  for (const config::Key& key : *root.keys) {
    Node alone = config::map_node();
    alone.add(key.name, key.value.write());
    sections.emplace_back(key.name, alone.items.empty() ? "" : to_yaml(alone));
  }
  return sections;
}

struct SettingsVariants::Draft {
  explicit Draft(Settings given) : settings(std::move(given)), numbers(config::variable_numbers(settings)) {}

  Settings settings;
  std::map<std::string, config::VariableNumber> numbers;  ///< which point into `settings`
};

SettingsVariants::SettingsVariants(Settings settings)
    : draft_(std::make_unique<Draft>(std::move(settings))) {}

SettingsVariants::~SettingsVariants() = default;

Settings SettingsVariants::with(const std::map<std::string, double>& numbers,
                                const std::map<std::string, std::string>& texts) {
  config::Problems problems("a member's value from ensemble.vary");
  for (const auto& [key, value] : numbers) {
    try {
      const auto [target, measure] = config::find_variable_number(draft_->numbers, key);
      config::check_range(value, measure);
      *target = value;
    } catch (const InputError& error) {
      problems.add(key, error.what());
    }
  }
  Settings settings = draft_->settings;
  if (!texts.empty()) {
    config::set_varied_inputs(settings, texts, problems);
  }
  config::check_consistency(settings, problems, false);
  problems.throw_if_any();
  return settings;
}

Settings with_values(Settings settings, const std::map<std::string, double>& values) {
  return SettingsVariants(std::move(settings)).with(values);
}

std::vector<ChangedKey> changed_keys(const Settings& before, const Settings& after) {
  std::vector<ChangedKey> changes;
  collect_changes(tree_without_folders(config::with_gaps_filled_as_in(before, after)),
                  tree_without_folders(after), "", changes);
  return changes;
}

}  // namespace swsim
