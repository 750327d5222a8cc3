// Finding the constants of each constituent among the files of a tide atlas.
#pragma once

#include <map>

#include "sim/model/settings/tide_settings.hpp"

namespace swsim {

/// The two variables that hold the constants of one quantity.
struct HarmonicFiles {
  FileField first;
  FileField second;
  bool polar = true;          ///< an amplitude and a phase; otherwise the parts of amplitude * exp(-i phase)
  std::string usual_units{};  ///< for an atlas that states none
};

class TideAtlas {
 public:
  /// Throws InputError if a file is unreadable, or if two hold the same constants.
  explicit TideAtlas(const TideSettings& tides);

  /// Null for a current that the atlas lacks. Throws InputError for a height that it lacks.
  const HarmonicFiles* find(const std::string& constituent, TidalQuantity quantity) const;

 private:
  void add_file(const std::filesystem::path& path, const std::vector<std::string>& constituents);

  std::map<std::pair<std::string, TidalQuantity>, HarmonicFiles> found_;
  std::filesystem::path load_tide_;  ///< one of the files that were left out as such
};

}  // namespace swsim
