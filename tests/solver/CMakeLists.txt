swsim_test(solver SLOW swsim_test_ocean)
add_dependencies(test_solver swsim)

# This case is hidden, so that test_solver also passes without Oclgrind. CTest then reports it as skipped.
add_test(NAME oclgrind COMMAND test_solver "[oclgrind]")
set_tests_properties(oclgrind PROPERTIES SKIP_REGULAR_EXPRESSION "Oclgrind is not installed" COST 1000)
# Oclgrind preloads its library, which AddressSanitizer refuses unless told.
set_tests_properties(oclgrind PROPERTIES ENVIRONMENT ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0)
