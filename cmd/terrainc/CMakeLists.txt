kiln_add_tool(terrainc kiln_terrain)
