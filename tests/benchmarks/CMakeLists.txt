# Not a test: it times the matrix product beside CLBlast's. See docs/performance.md.
find_package(OpenCL REQUIRED)
find_library(CLBLAST_LIBRARY clblast)
if(CLBLAST_LIBRARY)
  add_executable(bench_product bench_product.cpp)
  target_link_libraries(bench_product PRIVATE swsim_analysis OpenCL::OpenCL ${CLBLAST_LIBRARY})
endif()
