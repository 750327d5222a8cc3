swsim_test(solver swsim_test_ocean)
add_dependencies(test_solver swsim)

# Apart, so that test_solver also runs on machines without Oclgrind.
add_test(NAME oclgrind COMMAND test_solver "[oclgrind]")
# Oclgrind preloads its library, which AddressSanitizer refuses unless told.
set_tests_properties(oclgrind PROPERTIES ENVIRONMENT ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0)
