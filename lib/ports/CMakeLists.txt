include(ports.cmake)

# The one port that needs no SDK is always built, so that it is checked and tested with the rest.
file(GLOB sources rdp/*.c)
kiln_add_sources(kiln_rdp 99 ${sources})
set_target_properties(kiln_rdp PROPERTIES EXCLUDE_FROM_ALL OFF)
set_property(GLOBAL APPEND PROPERTY kiln_libraries kiln_rdp)

if(KILN_TOOLS AND KILN_TESTS)
  find_package(SDL2 2.0.18 CONFIG QUIET)
endif()
if(KILN_TOOLS AND KILN_TESTS AND TARGET SDL2::SDL2)
  file(GLOB sources sdl2/*.c)
  kiln_add_sources(kiln_sdl2 99 ${sources})
endif()
