kiln_add_library(pack kiln_base kiln_inflate)
