kiln_add_library(level kiln_image)
