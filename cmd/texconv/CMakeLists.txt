kiln_add_tool(texconv kiln_texture)
