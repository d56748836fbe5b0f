kiln_add_tool(kiln kiln_level kiln_texture kiln_terrain kiln_pack)
