include(GNUInstallDirs)

configure_file(swsim.1.in swsim.1 @ONLY)
install(TARGETS swsim)
foreach(module swsim_mpi swsim_gdal swsim_eccodes)
  if(TARGET ${module})
    # The program looks for it here, and it keeps the path of the library that it was built with.
    set_target_properties(${module} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${module} LIBRARY DESTINATION ${CMAKE_INSTALL_BINDIR}/../lib/swsim)
  endif()
endforeach()
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/swsim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME swsim)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/configs ${PROJECT_SOURCE_DIR}/data
        DESTINATION ${CMAKE_INSTALL_DATADIR}/swsim)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "swsim" CACHE STRING "The Maintainer field of the package")
set(CPACK_PACKAGE_DESCRIPTION
    "Simulates a two-layer ocean over real bathymetry on a GPU or CPU through
OpenCL, from one YAML file, and draws the results.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# dpkg-shlibdeps finds the linked libraries. A driver and a font are loaded at run time, so it cannot see them.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openmpi-bin")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, ncview")
include(CPack)
