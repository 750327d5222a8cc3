find_package(TBB REQUIRED)
swsim_library(run PUBLIC swsim_analysis swsim_checks swsim_parallel PRIVATE TBB::tbb)
