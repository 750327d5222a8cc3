swsim_library(observers PUBLIC swsim_io swsim_solver Threads::Threads)
