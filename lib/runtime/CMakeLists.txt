add_library(kiln_runtime STATIC)
add_library(kiln::runtime ALIAS kiln_runtime)
file(GLOB sources CONFIGURE_DEPENDS *.c bundle/*.c)
kiln_add_sources(kiln_runtime 99 ${sources})
target_include_directories(kiln_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/formats>)

# Apart from the rest, so that a game without zlib loses only deflate.
find_package(ZLIB QUIET)
if(ZLIB_FOUND)
  add_library(kiln_inflate STATIC)
  add_library(kiln::inflate ALIAS kiln_inflate)
  kiln_add_sources(kiln_inflate 99 zlib/kiln_inflate.c)
  target_include_directories(kiln_inflate PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/zlib>)
  target_link_libraries(kiln_inflate PUBLIC kiln_runtime ZLIB::ZLIB)
endif()
