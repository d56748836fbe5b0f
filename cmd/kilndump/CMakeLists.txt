kiln_add_tool(kilndump
  # Levels

  # Textures

  # Terrain
  kiln_image

  # Packs
  kiln_pack
)
