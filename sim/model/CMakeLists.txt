swsim_library(model PUBLIC swsim_core)
