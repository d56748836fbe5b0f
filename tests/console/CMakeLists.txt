kiln_add_python_test(console ${CMAKE_CURRENT_SOURCE_DIR}/test_n64.py mips-linux-gnu-gcc mame)
kiln_add_python_test(console ${CMAKE_CURRENT_SOURCE_DIR}/test_n64_flat.py mips-linux-gnu-gcc mame)
kiln_add_python_test(console ${CMAKE_CURRENT_SOURCE_DIR}/test_gc.py
                     powerpc-linux-gnu-gcc dolphin-emu-nogui Xvfb)
kiln_add_python_test(console ${CMAKE_CURRENT_SOURCE_DIR}/test_n64_filters.py mips-linux-gnu-gcc mame)
kiln_add_python_test(console ${CMAKE_CURRENT_SOURCE_DIR}/test_gc_filters.py
                     powerpc-linux-gnu-gcc dolphin-emu-nogui Xvfb)
kiln_add_python_test(console ${CMAKE_CURRENT_SOURCE_DIR}/test_gc_port.py
                     powerpc-linux-gnu-gcc dolphin-emu-nogui Xvfb)
