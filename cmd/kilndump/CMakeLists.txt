kiln_add_tool(kilndump
  # Levels
  kiln_level

  # Textures
  kiln_texture

  # Terrain
  kiln_image

  # Packs
  kiln_pack
)
