kiln_add_python_tests()
