add_library(swsim_test_faults MODULE faults/faulty_writes.cpp)
target_compile_options(swsim_test_faults PRIVATE -fno-sanitize=all) # it is loaded ahead of their run-time library
set_target_properties(swsim_test_faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

swsim_test(run swsim_io swsim_config)
add_dependencies(test_run swsim swsim_test_faults)
target_compile_definitions(test_run PRIVATE SWSIM_FAULTS_LIBRARY="$<TARGET_FILE_NAME:swsim_test_faults>")
