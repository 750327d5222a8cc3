// How the lists of `ensemble.vary` are dealt to the members.
#pragma once

#include "sim/model/settings/ensemble_settings.hpp"

namespace swsim {

/// The length of the lists when they are paired, or the number of their combinations. 0 if there is no list.
double members_in_lists(const EnsembleSettings& ensemble);

/// Which item of a key's list a member takes. In a product, the last key in the alphabet changes fastest.
std::size_t list_position(const EnsembleSettings& ensemble, const std::string& key, int member);

/// A message for each dotted key whose length does not fit the others or the number of members.
std::map<std::string, std::string> list_problems(const EnsembleSettings& ensemble);

}  // namespace swsim
