// Configs to Settings and back.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "sim/model/settings/settings.hpp"

namespace swsim {

class OutputReader;

/// Reads and checks a config. Each override is "dotted.key=YAML value". One InputError lists all the
/// problems.
Settings load_config(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// The same from text. `file` is the name in errors, the base of relative paths, and the default output name.
Settings parse_config(const std::string& text, const std::filesystem::path& file,
                      const std::vector<std::string>& overrides = {});

/// The same for the resolved config in a file of any format, whose keys keep the meaning that they had.
Settings parse_stored_config(const std::string& text, const std::filesystem::path& file,
                             const std::vector<std::string>& overrides = {});

/// Gives `settings` the values that `earlier` has for those of the dotted keys that its config leaves out.
void take_unless_given(Settings& settings, Settings earlier, const std::set<std::string>& keys);

/// Once the defaults are chosen: sets what follows from them, and checks the whole. Throws InputError.
void settle_defaults(Settings& settings, const std::filesystem::path& file);

/// Those of the run that wrote the file. Throws InputError.
Settings settings_of_run(const OutputReader& file);

/// Every file that the config reads. Output must never replace them.
std::vector<std::filesystem::path> input_files(const Settings& settings);

/// YAML with every default written out, which parses back to equal settings from any folder.
std::string resolved_config(const Settings& settings);

/// The same in pieces: the name of each top-level key, and its text, which is empty if it is absent.
std::vector<std::pair<std::string, std::string>> resolved_sections(Settings settings);

/// Makes copies of one Settings in which the keys of `ensemble.vary` have a member's values. Finding the keys
/// is slow, and is done once.
class SettingsVariants {
 public:
  explicit SettingsVariants(Settings settings);
  ~SettingsVariants();

  /// `numbers` are in SI, and `texts` choose inputs. Each call must give the same keys. Throws InputError.
  Settings with(const std::map<std::string, double>& numbers,
                const std::map<std::string, std::string>& texts = {});

 private:
  struct Draft;
  std::unique_ptr<Draft> draft_;
};

/// The same, for one set of numbers.
Settings with_values(Settings settings, const std::map<std::string, double>& values);

struct ChangedKey {
  std::string key;  ///< dotted
  std::string before;
  std::string after;
};

/// Every key whose resolved value differs. Input files are compared by name, so that a folder may move.
std::vector<ChangedKey> changed_keys(const Settings& before, const Settings& after);

}  // namespace swsim
