swsim_test(floods swsim_test_ocean)
add_dependencies(test_floods swsim)
