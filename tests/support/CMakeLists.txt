add_library(swsim_test_support STATIC main.cpp scratch.cpp user_shell.cpp)
target_include_directories(swsim_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(swsim_test_support PUBLIC Catch2::Catch2 swsim_core)
target_compile_definitions(swsim_test_support PUBLIC SWSIM_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
target_compile_options(swsim_test_support PRIVATE -O0)
set_source_files_properties(scratch.cpp PROPERTIES COMPILE_DEFINITIONS SWSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # it compiles Catch2's runner

add_subdirectory(ocean)
