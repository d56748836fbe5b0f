# These compare a cross build with the native one, so only tests/hosts/run has them.
if(NOT CMAKE_CROSSCOMPILING_EMULATOR)
  return()
endif()

# Puts a script into the folder, named after the program, that starts it under the emulator.
function(kiln_add_launcher program folder)
  file(GENERATE OUTPUT ${folder}/${program}
       CONTENT "#!/bin/sh\nexec ${CMAKE_CROSSCOMPILING_EMULATOR} '$<TARGET_FILE:${program}>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

get_property(tools GLOBAL PROPERTY kiln_tools)
foreach(tool IN LISTS tools)
  kiln_add_launcher(${tool} ${PROJECT_BINARY_DIR}/emulated)
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
if(NOT WIN32)
  list(FILTER scripts EXCLUDE REGEX "/test_windows[^/]*$")
endif()
foreach(script IN LISTS scripts)
  kiln_add_python_test(hosts ${script})
endforeach()
