/* The commands of `kiln`. Each is one file here, and one row in main.c. */
#ifndef KILN_COMMANDS_H
#define KILN_COMMANDS_H

#include "common/tool.h"

extern const tool_t build_command, show_command;

#endif
