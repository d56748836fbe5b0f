# Run while installing. The manual's links follow the source tree, and an installation is laid out otherwise.
function(kiln_mend_links docs headers_from_docs)
  cmake_path(ABSOLUTE_PATH docs BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  # Named from the source, since the prefix may hold characters that a glob would misread.
  set(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../docs")
  file(GLOB pages RELATIVE "${source}" "${source}/*.md")
  foreach(page IN LISTS pages ITEMS README.md)
    set(path "$ENV{DESTDIR}${docs}/${page}")
    file(READ "${path}" text)
    string(REPLACE "](docs/" "](" text "${text}")
    string(REPLACE "](LICENSE)" "](copyright)" text "${text}")
    string(REPLACE "](../README.md" "](README.md" text "${text}")
    string(REPLACE "](../schemas/" "](../../kiln/schemas/" text "${text}")
    string(REPLACE "](../formats/" "](${headers_from_docs}/" text "${text}")
    # The tests are not installed.
    string(REGEX REPLACE "\\[([^]]*)\\]\\(\\.\\./tests/[^)]*\\)" "\\1 (in Kiln's source)" text "${text}")
    file(WRITE "${path}" "${text}")
  endforeach()
endfunction()
