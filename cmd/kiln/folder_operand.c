#include "kiln/commands.h"

const char *folder_operand(job_t *job, const tool_call_t *call) {
    if (!tool_needs_operand(job, call, "a folder to write")) {
        return NULL;
    }
    const char *folder = call->operands.items[0];
    const os_file_kind_t kind = os_file_info(folder).kind;
    if (call->operands.count > 1) {
        job_usage_error(job, "'%s' is a second folder; name one, in quotes if it has spaces",
                        call->operands.items[1]);
    } else if (*folder == '\0' || text_equal(folder, "-")) {
        job_usage_error(job, "'%s' is not a folder's name", folder);
    } else if (kind != OS_MISSING && kind != OS_FOLDER) {
        job_error(job, IN_FILE(folder), "this is a file; name a folder");
    }
    return job_ok(job) ? folder : NULL;
}
