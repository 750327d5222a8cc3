pkg_check_modules(netcdf REQUIRED IMPORTED_TARGET netcdf-cxx4 netcdf)
swsim_library(io PUBLIC swsim_model PRIVATE PkgConfig::netcdf Threads::Threads)
