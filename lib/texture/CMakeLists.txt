kiln_add_library(texture kiln_image)
