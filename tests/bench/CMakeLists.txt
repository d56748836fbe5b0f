if(UNIX)
  add_executable(level_probe level_probe.c)
  target_link_libraries(level_probe PRIVATE kiln_base PkgConfig::CJSON)
endif()

find_package(PNG QUIET)
if(PNG_FOUND)
  add_executable(png_probe png_probe.c)
  target_link_libraries(png_probe PRIVATE kiln_image PNG::PNG)
endif()

add_executable(view_probe view_probe.c)
target_link_libraries(view_probe PRIVATE kiln_base kiln_view)
