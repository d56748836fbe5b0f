kiln_add_library(terrain kiln_image kiln_view)
