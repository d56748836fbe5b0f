add_library(kiln_runtime STATIC)
add_library(kiln::runtime ALIAS kiln_runtime)
kiln_add_sources(kiln_runtime 99)
target_include_directories(kiln_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/formats>)
