find_package(Eigen3 REQUIRED NO_MODULE)
swsim_library(model PUBLIC swsim_core PRIVATE Eigen3::Eigen)
# Eigen is slow to compile, and the other files change far more often.
set_source_files_properties(harmonic_fit.cpp multigrid.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
