swsim_test(physics swsim_test_ocean)
add_dependencies(test_physics swsim)
