kiln_add_tool(levelc kiln_level)
