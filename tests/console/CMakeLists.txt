if(NOT KILN_PYTHON)
  return()
endif()

# Adds test_CONSOLE.py if all the programs named after it are installed.
function(kiln_add_console_test console)
  foreach(program IN LISTS ARGN)
    find_program(KILN_${program} ${program} PATHS /usr/games)
    if(NOT KILN_${program})
      message(STATUS "No ${program}: the ${console} console test is left out")
      return()
    endif()
  endforeach()
  kiln_add_python_test(console ${CMAKE_CURRENT_SOURCE_DIR}/test_${console}.py)
endfunction()

kiln_add_console_test(n64 mips-linux-gnu-gcc mame)
kiln_add_console_test(gc powerpc-linux-gnu-gcc dolphin-emu-nogui Xvfb)
