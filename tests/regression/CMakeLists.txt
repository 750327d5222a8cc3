swsim_test(regression swsim_io)
add_dependencies(test_regression swsim)
