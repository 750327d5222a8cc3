swsim_library(solver PUBLIC swsim_model swsim_device)
