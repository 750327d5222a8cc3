swsim_library(storms PUBLIC swsim_model PRIVATE swsim_io)
