# Debian's numpy and PIL belong to the system's Python, which need not be the first on PATH.
find_program(KILN_PYTHON python3 HINTS /usr/bin)

# Stands for a test that cannot run here, so that ctest lists it as skipped.
function(kiln_add_skipped_test label name reason)
  add_test(NAME ${label}/${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${name}: ${reason}")
  set_tests_properties(${label}/${name} PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

# Runs each test_*.py of the current folder, under the folder's name as its label, if the programs
# named are installed.
function(kiln_add_python_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME label)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script IN LISTS scripts)
    kiln_add_python_test(${label} ${script} ${ARGN})
  endforeach()
endfunction()

# The same for one script, which exits with 77 if any of its tests was skipped.
function(kiln_add_python_test label script)
  cmake_path(GET script STEM name)
  if(NOT KILN_PYTHON)
    kiln_add_skipped_test(${label} ${name} "python3 is not installed")
    return()
  endif()
  foreach(program IN LISTS ARGN)
    find_program(KILN_${program} ${program} PATHS /usr/games)
    if(NOT KILN_${program})
      kiln_add_skipped_test(${label} ${name} "${program} is not installed")
      return()
    endif()
  endforeach()
  add_test(NAME ${label}/${name} COMMAND ${KILN_PYTHON} -B ${script})
  set(environment KILN_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support)
  if(NOT label STREQUAL "sdk")
    # An SDK on this machine would change the tools' defaults.
    list(APPEND environment N64_INST= KILN_SPRITE_VERSION=)
  endif()
  set_tests_properties(${label}/${name} PROPERTIES
    LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT "${environment}")
endfunction()

kiln_add_folders(.)
