#pragma once

#include <map>
#include <string_view>

namespace swsim {

/// The text of every file under kernels/, by its path from the top of the repository.
const std::map<std::string_view, std::string_view>& embedded_kernel_files();

}  // namespace swsim
