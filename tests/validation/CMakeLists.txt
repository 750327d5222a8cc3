swsim_test(validation swsim_config swsim_io)
add_dependencies(test_validation swsim)
