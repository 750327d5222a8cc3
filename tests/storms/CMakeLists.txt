swsim_test(storms swsim_test_ocean swsim_checks swsim_io)
add_dependencies(test_storms swsim)
