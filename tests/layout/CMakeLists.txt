swsim_test(layout)
