if(UNIX)
  add_executable(level_probe level_probe.c)
  target_link_libraries(level_probe PRIVATE kiln_base PkgConfig::CJSON)
endif()

add_executable(view_probe view_probe.c)
target_link_libraries(view_probe PRIVATE kiln_base kiln_view)
