kiln_add_tool(texconv kiln_texture)

# As when installed: the links have a folder of their own, to be put on PATH by those who want them.
set(links ${PROJECT_BINARY_DIR}/libexec/kiln)
file(MAKE_DIRECTORY ${links})
foreach(name mksprite gxtexconv)
  if(WIN32) # where making a symbolic link takes a privilege, and a zip holds none
    add_custom_command(TARGET texconv POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:texconv> ${links}/${name}.exe)
  else()
    file(CREATE_LINK ../../bin/texconv ${links}/${name} SYMBOLIC)
  endif()
endforeach()
