swsim_library(run PUBLIC swsim_ensemble)
