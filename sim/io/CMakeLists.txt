pkg_check_modules(netcdf REQUIRED IMPORTED_TARGET netcdf-cxx4 netcdf)
swsim_library(io PUBLIC swsim_model PRIVATE PkgConfig::netcdf Threads::Threads)

# The modules are no part of the library.
file(GLOB module_sources eccodes/*.cpp gdal/*.cpp)
set_source_files_properties(${module_sources} PROPERTIES HEADER_FILE_ONLY ON)
add_subdirectory(eccodes)
add_subdirectory(gdal)
