pkg_check_modules(netcdf REQUIRED IMPORTED_TARGET netcdf-cxx4 netcdf)
swsim_library(io PUBLIC swsim_model PRIVATE PkgConfig::netcdf Threads::Threads)

set_source_files_properties(gdal/module.cpp PROPERTIES HEADER_FILE_ONLY ON) # no part of the library
add_subdirectory(gdal)
