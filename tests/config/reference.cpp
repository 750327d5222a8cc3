#include "tests/config/reference.hpp"

#include "sim/config/keys/field_keys.hpp"
#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/formula.hpp"

namespace swsim {
namespace {

using config::Key;

constexpr const char* key_table_head = "| Key | Type | Default | Meaning |\n|---|---|---|---|\n";

std::string key_row(const std::string& name, const Key& key) {
  std::string fallback = key.fallback;
  if (fallback.empty() && key.value.type != "section") {
    const config::Node value = key.value.write();
    fallback = value.is_null() ? "none" : '`' + to_one_line(value) + '`';
  }
  const std::string& condition = key.condition.description;
  return fmt::format("| `{}` | {} | {} | {}{} |\n", name, key.value.type, fallback, key.meaning,
                     condition.empty() ? "" : fmt::format(" (only {})", condition));
}

std::string key_table(const config::Value& section) {
  std::string table = key_table_head;
  for_each_key(section, [&](const std::string& dotted, const Key& key) {
    table += key.meaning.empty() ? "" : key_row(dotted, key);  // density.upper and the like have no row
  });
  return table;
}

std::string section_tables() {
  Settings blank;
  const config::Value root = config::declare_config(blank);
  std::string top_level = key_table_head;
  std::string sections;
  for (const Key& key : *root.keys) {
    top_level += key_row(key.name, key);
    if (key.value.keys) {
      sections += fmt::format("\n### {}\n\n{}", key.name, key_table(key.value));
    }
  }
  return top_level + sections;
}

std::string unit_table() {
  using enum Dimension;
  return fmt::format(
      "| Type | Units; the first is that of a bare number |\n|---|---|\n"
      "| length | {} |\n| time | {} |\n| speed | {} |\n| pressure | {} |\n| angle | {} |\n",
      unit_names(length), unit_names(time), unit_names(speed), unit_names(pressure), unit_names(angle));
}

std::string limit_table() {
  using namespace config;
  std::string table = "| What | At most |\n|---|---|\n";
  const auto row = [&](const char* what, auto limit) { table += fmt::format("| {} | {} |\n", what, limit); };
  row("Bytes in a config or a track file", max_file_bytes);
  row("Levels of nesting", max_nesting);
  row("Keys and values, with aliases expanded", max_values);
  row("Bytes in a name", max_name_bytes);
  row("Parameters, or stations", max_names);
  row("Bytes in a formula", max_formula_length);
  row("Rows in a track", max_track_rows);
  row("Faults in an earthquake", max_faults);
  row("Weights along a side of a kernel", max_kernel_side);
  row("`time.duration` over `time.step`", fmt::format("{:g}", max_steps));
  row("`time.duration` over any other interval", fmt::format("{:g}", max_events));
  return table;
}

void fill_block(std::string& page, const std::string& name, const std::string& content) {
  const std::string opening = fmt::format("<!-- generated: {} -->\n", name);
  const auto start = page.find(opening);
  const auto end = page.find("<!-- end -->", start);
  if (end == std::string::npos) {
    throw InputError("the reference page has lost its generated block '{}'; restore its markers", name);
  }
  page.replace(start, end - start, opening + '\n' + content + '\n');
}

}  // namespace

std::string refreshed_reference(std::string page) {
  fill_block(page, "keys", section_tables());
  fill_block(page, "units", unit_table());
  fill_block(page, "field", key_table(config::blank_field_map()));
  fill_block(page, "functions", "Functions: " + config::joined(formula_functions()) + ".\n");
  fill_block(page, "limits", limit_table());
  return page;
}

}  // namespace swsim
