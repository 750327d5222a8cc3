find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(support)

# Makes the program test_NAME from the sources in the calling folder, linked with the libraries that follow.
function(swsim_test name)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE swsim_test_support ${ARGN})
  target_compile_options(test_${name} PRIVATE -O0) # optimising Catch2's macros takes longer than it saves
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/support/CMakeLists.txt$")
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
