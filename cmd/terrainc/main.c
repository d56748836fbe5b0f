#include "terrainc/command.h"

int main(int argc, char **argv) {
    return tool_main(&terrainc_tool, argc, argv);
}
