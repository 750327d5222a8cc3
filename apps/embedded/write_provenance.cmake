# Writes provenance.cpp, with the commit of the checkout at `root` and the list `libraries`.
if(EXISTS "${root}/.git")
  execute_process(COMMAND git -C "${root}" describe --always --abbrev=12 --exclude=* --dirty=-modified
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if("${commit}" STREQUAL "")
  set(commit unknown)
endif()
list(JOIN libraries "\\n  " lines)

file(CONFIGURE OUTPUT provenance.cpp @ONLY CONTENT [[
#include "apps/embedded/embedded.hpp"

std::string_view swsim::embedded::commit() { return "@commit@"; }
std::string_view swsim::embedded::libraries() { return "  @lines@"; }
]])
