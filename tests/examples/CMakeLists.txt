swsim_test(examples SLOW swsim_io swsim_config)
add_dependencies(test_examples swsim)
target_compile_definitions(test_examples PRIVATE SWSIM_BUILD_DIR="${PROJECT_BINARY_DIR}"
                                                 SWSIM_CMAKE="${CMAKE_COMMAND}")
