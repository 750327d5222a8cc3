find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
add_subdirectory(embedded)

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
add_executable(swsim ${sources})
target_link_libraries(swsim PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json swsim_embedded swsim_run swsim_bench swsim_plot)

# Optimising CLI11 takes longer than all the command lines that it will ever parse.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
