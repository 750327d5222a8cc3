find_package(PkgConfig REQUIRED)
pkg_check_modules(netcdf_c REQUIRED IMPORTED_TARGET netcdf)
swsim_test(fields swsim_checks PkgConfig::netcdf_c)
add_dependencies(test_fields swsim)
