find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
swsim_library(solver PUBLIC swsim_storms swsim_parallel PRIVATE Eigen3::Eigen TBB::tbb)
# Eigen is slow to compile, and the other files change far more often.
set_source_files_properties(observe/harmonic_fit.cpp observe/multigrid.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
