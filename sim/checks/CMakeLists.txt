swsim_library(checks PUBLIC swsim_defaults PRIVATE swsim_config swsim_io)
