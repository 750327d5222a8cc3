swsim_test(defaults swsim_io swsim_config)
add_dependencies(test_defaults swsim)
