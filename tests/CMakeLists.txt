find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(support)

set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/register_cases.cmake)

# Makes the program test_NAME from the sources in the calling folder, linked with the libraries that follow.
# The tests of a SLOW program start first, so that none is left running alone at the end. CTest orders the
# others by their times in earlier runs.
function(swsim_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test SLOW "" "")
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE swsim_test_support ${test_UNPARSED_ARGUMENTS})
  target_compile_options(test_${name} PRIVATE -O0) # optimising Catch2's macros takes longer than it saves
  set(registration ${CMAKE_CURRENT_BINARY_DIR}/cases.cmake)
  file(WRITE ${registration} "register_cases(${name} [[${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/test_${name}]] ${test_SLOW})\n")
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${registration})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/support/CMakeLists.txt$")
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
