#pragma once

#include <string>
#include <string_view>

namespace swsim {

/// An embedded file under kernels/, with each file that it includes put in place once.
std::string kernel_source(std::string_view path);

}  // namespace swsim
