swsim_library(bench PUBLIC swsim_solver PRIVATE swsim_config swsim_fields)
