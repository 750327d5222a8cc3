swsim_library(checks PUBLIC swsim_fields)
