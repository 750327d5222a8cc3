// `boundaries.parent` is short for the keys that make a run follow another. A resolved config has those keys.
#pragma once

#include "sim/config/key.hpp"

namespace swsim::config {

/// Adds the keys that `boundaries.parent` stands for, if the config has it. Paths start from `folder`.
void expand_parent(Node& config, const std::filesystem::path& folder, Problems& problems);

/// The key itself, which has done its work before the config is read.
Value parent_key();

}  // namespace swsim::config
