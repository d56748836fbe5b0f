kiln_add_library(dump kiln_level kiln_texture kiln_pack)
