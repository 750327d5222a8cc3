find_package(PkgConfig REQUIRED)
pkg_check_modules(plot_test REQUIRED IMPORTED_TARGET cairo netcdf)
find_package(GIF REQUIRED)
swsim_test(plot swsim_plot PkgConfig::plot_test GIF::GIF)
