// The numbers and inputs in which members differ.
#pragma once

#include "sim/config/config.hpp"
#include "sim/storms/tracks/land_mask.hpp"

namespace swsim {

/// In SI units, by dotted key.
using MemberValues = std::map<std::string, double>;

MemberValues member_values(const EnsembleSettings& ensemble, int number);

/// Of the keys that name a file or choose a part of one.
std::map<std::string, std::string> member_texts(const EnsembleSettings& ensemble, int number);

/// Whether the dotted key of a resolved config differs between members because they choose other inputs,
/// or have storms of their own.
bool follows_varied_input(const EnsembleSettings& ensemble, std::string_view key);

/// How many FIELDs each member reads from a file that it opens for itself.
std::size_t own_files_of_member(const EnsembleSettings& ensemble);

/// Gives `settings` with each member's values and storm in place. Throws InputError if the lists do not fit
/// the members.
class MemberSettings {
 public:
  explicit MemberSettings(const Settings& settings);
  /// Throws InputError, naming the member, for a value out of range or a track that cannot be read.
  Settings of(int number);

 private:
  void draw_storm(Settings& member, int number) const;

  EnsembleSettings ensemble_;
  SettingsVariants variants_;
  tracks::LandMask land_;  ///< with a forecast
};

/// Gives the text of resolved_config() for members. The `ensemble:` section, whose lists grow with the
/// members, is written out only once.
class MemberConfigs {
 public:
  explicit MemberConfigs(const Settings& settings);
  std::string text_of(Settings member) const;

 private:
  std::string ensemble_section_;
};

}  // namespace swsim
