if(NOT KILN_PYTHON)
  message(STATUS "No python3: the cli and corpus tests are left out")
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  kiln_add_python_test(cli ${script})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS corpus_*.py)
foreach(script IN LISTS scripts)
  kiln_add_python_test(corpus ${script})
endforeach()
