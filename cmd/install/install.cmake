# What `cmake --install` and CPack put where. docs/install.md lists it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(generated ${PROJECT_BINARY_DIR}/generated)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/kiln)

# What a game embeds: built for this machine, and as source for any other.
file(GLOB_RECURSE headers formats/*.h lib/runtime/*.h lib/view/*.h)
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kiln)
install(DIRECTORY lib/runtime lib/view DESTINATION ${CMAKE_INSTALL_DATADIR}/kiln
        FILES_MATCHING PATTERN *.c)
install(DIRECTORY lib/ports DESTINATION ${CMAKE_INSTALL_DATADIR}/kiln PATTERN CMakeLists.txt EXCLUDE)
file(RELATIVE_PATH headers_from_ports ${CMAKE_INSTALL_FULL_DATADIR}/kiln/ports ${CMAKE_INSTALL_FULL_INCLUDEDIR}/kiln)
file(WRITE ${generated}/installed.mk "kiln_header_folders := ${headers_from_ports}\n")
install(FILES ${generated}/installed.mk DESTINATION ${CMAKE_INSTALL_DATADIR}/kiln/ports)
install(TARGETS kiln_runtime kiln_view)
if(TARGET kiln_inflate)
  install(TARGETS kiln_inflate)
endif()

# Paths are relative to the file, so that an unpacked archive works from any folder.
file(RELATIVE_PATH includedir_from_libdir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH datadir_from_libdir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_DATADIR})
configure_file(${here}/kiln.pc.in ${generated}/kiln.pc @ONLY)
install(FILES ${generated}/kiln.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(package ${CMAKE_INSTALL_DATADIR}/cmake/kiln)
configure_package_config_file(${here}/kiln-config.cmake.in ${generated}/kiln-config.cmake
  INSTALL_DESTINATION ${package}
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(${generated}/kiln-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${generated}/kiln-config.cmake ${generated}/kiln-config-version.cmake
              ${here}/kiln-assets.cmake DESTINATION ${package})

install(FILES docs/example/kiln.mk DESTINATION ${CMAKE_INSTALL_DATADIR}/kiln)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/kiln)
install(DIRECTORY docs/ DESTINATION ${docs} PATTERN build EXCLUDE PATTERN run EXCLUDE PATTERN compile_flags.txt EXCLUDE)
install(FILES README.md DESTINATION ${docs})
file(RELATIVE_PATH headers_from_docs ${CMAKE_INSTALL_FULL_DATADIR}/doc/kiln ${CMAKE_INSTALL_FULL_INCLUDEDIR}/kiln)
install(CODE "include([[${here}/manual.cmake]])
              kiln_mend_links([[${docs}]] [[${headers_from_docs}]])")
install(FILES LICENSE DESTINATION ${docs} RENAME copyright)

if(KILN_TOOLS)
  get_property(tools GLOBAL PROPERTY kiln_tools)
  add_custom_target(tools DEPENDS ${tools})
  install(TARGETS ${tools})

  # Each tool prints its own man page and completion, from its table of options.
  set(manuals)
  foreach(tool IN LISTS tools)
    set(page ${generated}/${tool}.1)
    set(completion ${generated}/${tool}.bash)
    if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
      add_custom_command(OUTPUT ${page} ${completion}
        COMMAND ${tool} --describe man > ${page}
        COMMAND ${tool} --describe bash > ${completion}
        DEPENDS ${tool})
      list(APPEND manuals ${page} ${completion})
      install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
      install(FILES ${completion} RENAME ${tool}
              DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    endif()
  endforeach()
  add_custom_target(manuals ALL DEPENDS ${manuals})
  add_dependencies(tools manuals) # so that what docs/example/run builds can be installed

  # In a folder of their own, so that they hide the SDKs' tools only for those who ask.
  set(drop_in ${CMAKE_INSTALL_LIBEXECDIR}/kiln)
  file(RELATIVE_PATH texconv ${CMAKE_INSTALL_FULL_LIBEXECDIR}/kiln ${CMAKE_INSTALL_FULL_BINDIR}/texconv)
  foreach(name mksprite gxtexconv)
    if(WIN32)
      install(PROGRAMS $<TARGET_FILE:texconv> RENAME ${name}.exe DESTINATION ${drop_in})
    else()
      file(CREATE_LINK ${texconv} ${generated}/${name} SYMBOLIC)
      install(FILES ${generated}/${name} DESTINATION ${drop_in})
    endif()
  endforeach()
  if(WIN32)
    include(${here}/licences.cmake)
  endif()
endif()

set(CPACK_PACKAGE_NAME kiln)
set(CPACK_PACKAGE_VENDOR "The Kiln authors")
set(CPACK_PACKAGE_CONTACT "The Kiln authors")
set(CPACK_PACKAGE_DESCRIPTION "Compiles levels, textures and terrain into bytes that a console uses as they are.")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
find_program(KILN_DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(KILN_FILE file) # which CPack runs to find the programs
if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_STRIP_FILES OFF) # they are linked so, and CPack would miss the copies
elseif(KILN_DPKG_SHLIBDEPS AND KILN_FILE)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
