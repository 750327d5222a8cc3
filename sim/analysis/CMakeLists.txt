find_package(TBB REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
swsim_library(analysis PUBLIC swsim_ensemble swsim_solver PRIVATE TBB::tbb Eigen3::Eigen)

# Eigen is slow to compile, so its one file stays apart from those that change often.
set_source_files_properties(dense_algebra.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
