# Writes examples.cpp, which holds the bytes of `files` under their paths from `root`.
set(entries "")
foreach(file IN LISTS files)
  file(RELATIVE_PATH path "${root}" "${file}")
  file(SIZE "${file}" size)
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${path}\", {\"${escaped}\", ${size}}},\n")
endforeach()

file(WRITE examples.cpp "#include <vector>

#include \"apps/embedded/embedded.hpp\"

std::span<const swsim::embedded::File> swsim::embedded::example_files() {
  static const std::vector<File> files{
${entries}  };
  return files;
}
")
