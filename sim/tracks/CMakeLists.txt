swsim_library(tracks PUBLIC swsim_model PRIVATE swsim_io)
