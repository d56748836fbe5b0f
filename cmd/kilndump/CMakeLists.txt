kiln_add_tool(kilndump
  # Levels

  # Textures

  # Terrain

  # Packs
  kiln_pack
)
