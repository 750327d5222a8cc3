swsim_library(fields PUBLIC swsim_model PRIVATE swsim_io Threads::Threads)
