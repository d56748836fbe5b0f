# A target for each port, which the game's own compiler builds if the game links it. The SDK's
# headers and libraries come from the game's toolchain file, or from its find_package(SDL2).
function(kiln_define_port name)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(kiln_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(kiln::${name} ALIAS kiln_${name})
  target_include_directories(kiln_${name} PUBLIC ${folder})
  target_link_libraries(kiln_${name} PUBLIC ${ARGN})
endfunction()

kiln_define_port(rdp kiln::view)
kiln_define_port(libdragon kiln::rdp)
kiln_define_port(tiny3d kiln::libdragon)
kiln_define_port(libogc kiln::view)
kiln_define_port(sdl2 kiln::view $<TARGET_NAME_IF_EXISTS:SDL2::SDL2>)
if(DEFINED ENV{T3D_INST})
  target_include_directories(kiln_tiny3d SYSTEM PUBLIC $ENV{T3D_INST}/src)
endif()
