#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "apps/commands.hpp"
#include "apps/console.hpp"
#include "apps/embedded/embedded.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// The examples that test the model against theory. All others are jobs that a user may start from.
constexpr auto validation_cases = std::to_array<std::string_view>({"baroclinic_instability",
                                                                   "coastal_upwelling",
                                                                   "geostrophic_adjustment",
                                                                   "hurricane_wake",
                                                                   "internal_tide",
                                                                   "islands_at_rest",
                                                                   "kelvin_equatorial",
                                                                   "kelvin_internal",
                                                                   "kelvin_surface",
                                                                   "lock_exchange",
                                                                   "mixed_layer",
                                                                   "nof_lens",
                                                                   "ritter_dam_break",
                                                                   "rotating_hill",
                                                                   "stoker_dam_break",
                                                                   "stommel_arons",
                                                                   "stommel_gyre",
                                                                   "strait_exchange",
                                                                   "synolakis_beach",
                                                                   "thacker_basin",
                                                                   "upwelling_outcrop",
                                                                   "zonal_flow"});

struct Example {
  std::string title;
  std::map<std::filesystem::path, std::string> files;  ///< bytes, by path in the copy
};

std::string title_line_of(std::string_view config) {
  constexpr std::string_view key = "\ntitle:";
  const std::string text = "\n" + std::string(config);
  const auto found = text.find(key);
  if (found == std::string::npos) {
    return "";
  }
  const auto start = found + key.size();
  const std::string_view title =
      trimmed(std::string_view(text).substr(start, text.find('\n', start) - start));
  if (title.starts_with('"') || title.starts_with('\'')) {
    return std::string(title.substr(1, title.find(title.front(), 1) - 1));
  }
  return std::string(trimmed(title.substr(0, title.find(" #"))));
}

/// The copy keeps its data in a folder beside the config, with the note that credits their sources.
Example example_from_config(const std::filesystem::path& name, std::string_view config) {
  Example example{title_line_of(config), {{name, replace_all(config, "../data/", "data/")}}};
  const bool has_data = config.find("../data/") != std::string_view::npos;
  for (const auto& [path, bytes] : embedded::example_files()) {
    const bool named = config.find("../" + std::string(path)) != std::string_view::npos;
    if (named || (has_data && path == "data/README.md")) {
      example.files[path] = bytes;
    }
  }
  return example;
}

std::map<std::string, Example> all_examples() {
  std::map<std::string, Example> examples;
  for (const auto& [text, bytes] : embedded::example_files()) {
    const std::filesystem::path path(text);
    if (path.parent_path() == "configs") {
      examples[path.stem()] = example_from_config(path.filename(), bytes);
    } else if (path.parent_path() == "configs/slurm") {
      examples["slurm"].title = "Job scripts that run an ensemble on a Slurm cluster";
      examples["slurm"].files[path.filename()] = bytes;
    }
  }
  return examples;
}

std::string listing_of(const std::map<std::string, Example>& examples) {
  std::size_t width = 0;
  for (const auto& [name, example] : examples) {
    width = std::max(width, name.size());
  }
  const auto line = [&](std::string_view name, std::string_view text) {
    return fmt::format("{:{}}  {}\n", name, width, text);
  };
  // The headings stand over the titles, so that scripts find only names in the first column.
  std::string jobs = line("", "JOBS to start from");
  std::string cases = line("", "VALIDATION CASES, which test the model against theory");
  for (const auto& [name, example] : examples) {
    (std::ranges::count(validation_cases, name) > 0 ? cases : jobs) += line(name, example.title);
  }
  cases.pop_back();
  return jobs + '\n' + cases;
}

bool already_holds(const std::filesystem::path& file, const std::string& bytes) {
  std::error_code unreadable;
  if (std::filesystem::file_size(file, unreadable) != bytes.size()) {
    return false;
  }
  std::ostringstream present;
  present << std::ifstream(file, std::ios::binary).rdbuf();
  return present.str() == bytes;
}

void check_nothing_in_the_way(const std::filesystem::path& file, const std::string& bytes) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (fs::exists(fs::symlink_status(file, unknown)) && !already_holds(file, bytes)) {
    throw InputError("{} exists and differs from the example. Move it, or name another folder.",
                     file.string());
  }
  for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder, unknown) && !fs::is_directory(folder, unknown)) {
      throw InputError("{} is a file, where the example needs a folder. Name another folder.",
                       folder.string());
    }
  }
}

void write_example_file(const std::filesystem::path& file, const std::string& bytes) {
  std::error_code ignored;  // the write reports the failure
  std::filesystem::create_directories(file.parent_path(), ignored);
  std::ofstream stream(file, std::ios::binary);
  stream << bytes;
  stream.close();
  if (!stream) {
    const std::string cause = std::strerror(errno);
    std::filesystem::remove(file, ignored);
    throw MachineError("cannot write {}: {}", file.string(), cause);
  }
}

}  // namespace

ExitStatus example_command(const ExampleOptions& options) {
  const auto examples = all_examples();
  if (options.name.empty()) {
    std::cout << listing_of(examples) << '\n';
    return ExitStatus::finished;
  }
  const auto found = examples.find(replace_all(options.name, ".yaml", ""));
  if (found == examples.end()) {
    throw InputError("there is no example {}. There are:\n{}", excerpt(options.name), listing_of(examples));
  }
  const std::filesystem::path folder(options.folder);
  for (const auto& [name, bytes] : found->second.files) {
    check_nothing_in_the_way(folder / name, bytes);
  }
  for (const auto& [name, bytes] : found->second.files) {
    const bool present = already_holds(folder / name, bytes);
    if (!present) {
      write_example_file(folder / name, bytes);
    }
    print_message(present ? "Kept " : "Wrote ", (folder / name).string());
  }
  if (const std::string config = found->first + ".yaml"; found->second.files.contains(config)) {
    print_message("Run it with: swsim ", (folder / config).string());
  }
  return ExitStatus::finished;
}

}  // namespace swsim
