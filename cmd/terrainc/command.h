/* terrainc's options and what it does with them, which `kiln build` uses too. */
#ifndef TERRAINC_COMMAND_H
#define TERRAINC_COMMAND_H

#include "common/tool.h"

extern const tool_t terrainc_tool;

#endif
