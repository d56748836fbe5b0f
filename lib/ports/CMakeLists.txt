include(ports.cmake)

# The one port that needs no SDK is always built, so that it is checked and tested with the rest.
file(GLOB sources rdp/*.c)
kiln_add_sources(kiln_rdp 99 ${sources})
set_target_properties(kiln_rdp PROPERTIES EXCLUDE_FROM_ALL OFF)
set_property(GLOBAL APPEND PROPERTY kiln_libraries kiln_rdp)
