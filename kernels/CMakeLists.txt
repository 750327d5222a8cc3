# Embeds the OpenCL sources, so that the program runs from anywhere.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.cl *.h)
set(entries "")
foreach(file ${kernel_files})
  file(READ ${PROJECT_SOURCE_DIR}/${file} text)
  string(APPEND entries "      {\"${file}\", R\"embedded(${text})embedded\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
endforeach()
# One include for all accumulated variables, so that a new one needs no list here.
list(FILTER kernel_files INCLUDE REGEX "^kernels/accumulate/")
list(TRANSFORM kernel_files REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${kernel_files})
string(APPEND entries "      {\"kernels/accumulate/all.cl\", R\"embedded(${includes})embedded\"},\n")
configure_file(embedded.cpp.in embedded.cpp @ONLY)

add_library(swsim_kernels STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
target_include_directories(swsim_kernels PUBLIC ${PROJECT_SOURCE_DIR})
