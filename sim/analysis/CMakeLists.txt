swsim_library(analysis PUBLIC swsim_ensemble)
