kiln_add_tool(kilnpak kiln_pack)
