/* The options that the tools share. */
#ifndef COMMON_COMMON_OPTIONS_H
#define COMMON_COMMON_OPTIONS_H

#include "base/depfile.h"
#include "common/tool.h"

typedef enum description {
    DESCRIBE_NOTHING,
    DESCRIBE_MAN,
    DESCRIBE_BASH
} description_t;

typedef struct common_values {
    tool_call_t call;
    depfile_reader_t depfile_reader;
    uint32_t threads;
    job_settings_t job;
    description_t describe;
    bool watch, help, version;
} common_values_t;

#define MOST_OPTION_GROUPS 5

/* All of a tool's options, in the order that help lists them. Returns how many groups there are.
 * The two sets of values may be NULL where nothing is to be parsed. */
size_t tool_option_groups(const tool_t *tool, common_values_t *common, void *settings,
                          option_group_t groups[MOST_OPTION_GROUPS]);

#endif
