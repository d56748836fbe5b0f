kiln_add_tool(kiln kiln_project kiln_dump kiln_terrain)

# kiln.json takes the options of these two by their own tables.
file(GLOB commands CONFIGURE_DEPENDS ../texconv/*.c ../terrainc/*.c)
list(FILTER commands EXCLUDE REGEX "/main\\.c$")
target_sources(kiln PRIVATE ${commands})
