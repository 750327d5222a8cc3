swsim_test(core swsim_core)
