# Debian's numpy and PIL belong to the system's Python, which need not be the first on PATH.
find_program(KILN_PYTHON python3 HINTS /usr/bin)

# Runs each test_*.py of the current folder, under the folder's name as its label. A script exits
# with 77 when it was skipped.
function(kiln_add_python_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME label)
  if(NOT KILN_PYTHON)
    message(STATUS "No python3: the ${label} tests are left out")
    return()
  endif()
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script IN LISTS scripts)
    kiln_add_python_test(${label} ${script})
  endforeach()
endfunction()

function(kiln_add_python_test label script)
  cmake_path(GET script STEM name)
  add_test(NAME ${label}/${name} COMMAND ${KILN_PYTHON} -B ${script})
  set_tests_properties(${label}/${name} PROPERTIES
    LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900
    ENVIRONMENT "KILN_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endfunction()

kiln_add_folders(.)
