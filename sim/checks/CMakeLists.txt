swsim_library(checks PUBLIC swsim_fields PRIVATE swsim_config swsim_io)
