swsim_library(run PUBLIC swsim_config swsim_fields swsim_observers $<TARGET_NAME_IF_EXISTS:swsim_ensemble>)
