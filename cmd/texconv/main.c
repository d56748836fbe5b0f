#include "texconv/command.h"
#include "texconv/stand_in.h"

int main(int argc, char **argv) {
    int status = 0;
    return stand_in_run(argc, argv, &status) ? status : tool_main(&texconv_tool, argc, argv);
}
