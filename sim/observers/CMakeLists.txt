find_package(TBB REQUIRED)
swsim_library(observers PUBLIC swsim_checks swsim_io swsim_solver Threads::Threads PRIVATE TBB::tbb)
