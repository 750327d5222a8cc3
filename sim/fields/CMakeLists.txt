find_package(TBB REQUIRED)
swsim_library(fields PUBLIC swsim_model PRIVATE swsim_io TBB::tbb Threads::Threads)
