kiln_add_tool(kilndump
  # Levels
  kiln_level

  # Textures

  # Terrain
  kiln_image

  # Packs
  kiln_pack
)
