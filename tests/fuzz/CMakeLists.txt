option(SWSIM_FUZZ "Build the libFuzzer program, and instrument the parsers for it (needs clang)" OFF)
if(NOT SWSIM_FUZZ)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "SWSIM_FUZZ needs clang: configure a fresh folder with -DCMAKE_CXX_COMPILER=clang++")
endif()

# Public on core, so that everything above it is instrumented too.
target_compile_options(swsim_core PUBLIC -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
target_compile_definitions(swsim_core PUBLIC _GLIBCXX_ASSERTIONS)
target_link_options(swsim_core PUBLIC -fsanitize=address,undefined)

add_executable(fuzz_parsers fuzz_parsers.cpp gridded_targets.cpp)
target_link_libraries(fuzz_parsers PRIVATE swsim_config swsim_fields swsim_io)
target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
