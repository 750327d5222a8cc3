# Embeds the OpenCL sources, so that the program runs from anywhere.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.cl *.h)
set(entries "")
foreach(file ${kernel_files})
  file(READ ${PROJECT_SOURCE_DIR}/${file} text)
  string(APPEND entries "      {\"${file}\", R\"embedded(${text})embedded\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
endforeach()
configure_file(embedded.cpp.in embedded.cpp @ONLY)

add_library(swsim_kernels STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
target_include_directories(swsim_kernels PUBLIC ${PROJECT_SOURCE_DIR})
