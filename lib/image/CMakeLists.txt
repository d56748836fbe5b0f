kiln_add_library(image kiln_base)
