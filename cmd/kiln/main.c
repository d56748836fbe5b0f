#include "common/suite.h"
#include "kiln/commands.h"

int main(int argc, char **argv) {
    static const tool_t *const commands[] = {
        &new_command, &build_command, &show_command, &sources_command, NULL,
    };
    static const suite_t suite = {
        .name = "kiln",
        .summary = "turn a project's levels and pictures into all that a game needs",
        .commands = commands,
    };
    return suite_main(&suite, argc, argv);
}
