/* texconv's own command line. Its settings are a texconv_settings_t. */
#ifndef TEXCONV_COMMAND_H
#define TEXCONV_COMMAND_H

#include "common/tool.h"
#include "texture/settings.h"

typedef struct texconv_settings {
    texture_settings_t texture;
    uint32_t stand_in; /* only if --as came too late for stand_in_run() */
} texconv_settings_t;

extern const tool_t texconv_tool;

#endif
