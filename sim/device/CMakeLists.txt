find_package(OpenCL REQUIRED)
swsim_library(device PUBLIC swsim_core PRIVATE swsim_kernels OpenCL::OpenCL)
