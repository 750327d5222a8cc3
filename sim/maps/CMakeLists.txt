find_package(TBB REQUIRED)
swsim_library(maps PUBLIC swsim_analysis PRIVATE swsim_fields TBB::tbb)
