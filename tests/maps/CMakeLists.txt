swsim_test(maps swsim_maps)
add_dependencies(test_maps swsim)
