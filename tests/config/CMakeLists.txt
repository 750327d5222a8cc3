swsim_test(config swsim_config)
