swsim_test(validation SLOW swsim_config swsim_io)
add_dependencies(test_validation swsim)
