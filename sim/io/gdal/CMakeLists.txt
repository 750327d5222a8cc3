# The program loads this module only for a raster or a map projection, since GDAL brings a hundred libraries.
find_package(GDAL 3.4)
if(GDAL_FOUND)
  add_library(swsim_gdal MODULE module.cpp lines.cpp geotiff.cpp)
  target_include_directories(swsim_gdal PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(swsim_gdal PRIVATE GDAL::GDAL)
  set_target_properties(swsim_gdal PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(swsim_io swsim_gdal)
endif()
