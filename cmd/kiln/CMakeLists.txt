kiln_add_tool(kiln kiln_dump kiln_level kiln_texture kiln_terrain kiln_pack)
