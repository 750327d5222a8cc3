// Errors travel between ranks as text. The first letter gives the kind, and empty text means success.
#pragma once

#include <functional>
#include <string>

#include "sim/core/errors.hpp"

namespace swsim {

inline constexpr char bad_input_mark = 'I';
inline constexpr char machine_mark = 'M';

inline std::string error_text_from(const std::function<void()>& work) {
  try {
    work();
    return "";
  } catch (const InputError& error) {
    return bad_input_mark + std::string(error.what());
  } catch (const std::bad_alloc&) {
    return machine_mark + std::string("out of memory. Use fewer ranks on a node, or a smaller --batch");
  } catch (const std::exception& error) {
    return machine_mark + std::string(error.what());
  }
}

}  // namespace swsim
