find_package(TBB REQUIRED)
swsim_library(analysis PUBLIC swsim_ensemble PRIVATE TBB::tbb)
