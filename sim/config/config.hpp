// Configs to Settings and back.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/model/settings.hpp"

namespace swsim {

class OutputReader;

/// Reads and checks a config. Each override is "dotted.key=YAML value". One InputError lists all the faults.
Settings load_config(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// The same from text. `file` names it in errors, anchors its input paths and gives the default output name.
Settings parse_config(const std::string& text, const std::filesystem::path& file,
                      const std::vector<std::string>& overrides = {});

/// Those of the run that wrote the file. Throws InputError.
Settings settings_of_run(const OutputReader& file);

/// The config file's own inputs: NetCDF files and a track file. Output must never replace them.
std::vector<std::filesystem::path> input_files(const Settings& settings);

/// YAML with every default written out, which parses back to equal settings from any folder.
std::string resolved_config(const Settings& settings);

/// The same in pieces: the name of each top-level key, and its text, which is empty if it is absent.
std::vector<std::pair<std::string, std::string>> resolved_sections(Settings settings);

/// `settings` with the keys of `ensemble.vary` set to a member's values (SI), and checked. Throws InputError.
Settings with_values(Settings settings, const std::map<std::string, double>& values);

struct ChangedKey {
  std::string key;  ///< dotted
  std::string before;
  std::string after;
};

/// Every key whose resolved value differs. Input files are compared by name, so that a folder may move.
std::vector<ChangedKey> changed_keys(const Settings& before, const Settings& after);

}  // namespace swsim
