# Debian's numpy and PIL belong to the system's Python, which need not be the first on PATH.
find_program(KILN_PYTHON python3 HINTS /usr/bin)

# Runs a Python test file. It exits with 77 when all of it was skipped.
function(kiln_add_python_test label script)
  cmake_path(GET script STEM name)
  add_test(NAME ${label}/${name} COMMAND ${KILN_PYTHON} -B ${script})
  set_tests_properties(${label}/${name} PROPERTIES
    LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900
    ENVIRONMENT "KILN_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endfunction()

kiln_add_folders(.)
