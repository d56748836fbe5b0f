kiln_add_tool(kilndump kiln_dump)
