swsim_library(defaults PUBLIC swsim_fields PRIVATE swsim_config swsim_io)
