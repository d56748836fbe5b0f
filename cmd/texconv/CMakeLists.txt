kiln_add_tool(texconv kiln_texture)

# As when installed: the links have a folder of their own, to be put on PATH by those who want them.
set(links ${PROJECT_BINARY_DIR}/libexec/kiln)
file(MAKE_DIRECTORY ${links})
foreach(name mksprite gxtexconv)
  file(CREATE_LINK ../../bin/texconv ${links}/${name} SYMBOLIC)
endforeach()
