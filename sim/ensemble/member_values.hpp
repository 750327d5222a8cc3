// The numbers in which members differ.
#pragma once

#include "sim/model/settings.hpp"

namespace swsim {

/// In SI units, by dotted key.
using MemberValues = std::map<std::string, double>;

MemberValues member_values(const EnsembleSettings& ensemble, int number);

/// `settings` with the member's values in place. Throws InputError, naming the member, for one out of range.
Settings member_settings(const Settings& settings, int number);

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
