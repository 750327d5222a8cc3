#pragma once

namespace swsim {

struct Tuning {};

}  // namespace swsim
