# CTest reads this each time that it starts, so the list of tests cannot go stale.

# Adds the test SUITE.FILE for each source file of a Catch2 program. A file's cases stay in one process, since
# they share kernels and runs that are slow to make. Files are selected by their tags, which unlike the names
# of cases need no escaping, and are the same in Catch2 2 and 3.
function(register_cases suite program slow)
  execute_process(COMMAND "${program}" --filenames-as-tags --list-tags OUTPUT_VARIABLE listing)
  string(REGEX MATCHALL "#[A-Za-z0-9_.-]+" tags "${listing}")
  if(NOT tags) # the program is missing or broken, and must not drop out unseen
    add_test("${suite}" "${program}")
  endif()
  foreach(tag IN LISTS tags)
    string(REGEX REPLACE "^#|_test$" "" file "${tag}")
    # A tag would also select hidden cases, which run only on request.
    add_test("${suite}.${file}" "${program}" --filenames-as-tags "[${tag}]~[.]")
    if(slow)
      set_tests_properties("${suite}.${file}" PROPERTIES COST 1000)
    endif()
  endforeach()
endfunction()
