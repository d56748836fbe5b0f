#include "common/tool.h"

#include <string.h>

#include "base/commit.h"
#include "base/depfile.h"
#include "base/output.h"
#include "base/path.h"
#include "common/common_options.h"
#include "common/help.h"
#include "common/manual.h"
#include "common/messages.h"

enum {
    EXIT_DONE = 0,
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2
};

#define WATCH_POLL_MS 50

bool tool_needs_target(job_t *job, const tool_call_t *call) {
    return call->target != TARGET_NONE ||
           job_usage_error(job, "no target; give -t n64, gc, wii or pc");
}

bool tool_needs_output(job_t *job, const tool_call_t *call) {
    return call->output != NULL || job_usage_error(job, "no output; give -o OUT");
}

bool tool_needs_operand(job_t *job, const tool_call_t *call, const char *what) {
    return call->operands.count != 0 || job_usage_error(job, "no input; name %s", what);
}

static void commit(job_t *job, void *context) {
    (void)context;
    job_commit(job);
}

/* Leaves the job for the caller to free. */
static int run_job(job_t *job, const char *name, void (*work)(job_t *job, void *context),
                   void *context) {
    progress_t progress;
    *job = (job_t){
        .threads = os_processor_count(),
        .simd = os_has_simd() && os_environment("KILN_NO_SIMD") == NULL,
    };
    progress_attach(&progress, name, job);
    if (job_run(job, work, context)) {
        job_run(job, commit, NULL);
    }
    progress_clear(&progress);
    job->settings.progress = NULL;
    job->settings.progress_context = NULL;
    const int failure = job->bad_usage ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
    const int status = job_ok(job) ? EXIT_DONE : failure;
    messages_print(job, name);
    return status;
}

int tool_run_plain(const char *name, void (*work)(job_t *job, void *context), void *context) {
    job_t job;
    const int status = run_job(&job, name, work, context);
    job_free(&job);
    return status;
}

typedef struct invocation {
    const tool_t *tool;
    text_list_t arguments;
    bool watch;
} invocation_t;

static void describe(job_t *job, const tool_t *tool, const common_values_t *common) {
    buffer_t text = {.arena = &job->arena};
    if (common->help) {
        help_write(&text, tool);
    } else if (common->describe == DESCRIBE_MAN) {
        manual_write_page(&text, tool);
    } else if (common->describe == DESCRIBE_BASH) {
        manual_write_completion(&text, tool);
    } else {
        buffer_format(&text, "%s (Kiln) %s\n", tool->name, KILN_RELEASE);
    }
    job_output(job, "-", buffer_bytes(&text), 0);
}

static void *default_settings(job_t *job, const tool_t *tool) {
    void *settings = arena_alloc(&job->arena, 1, tool->settings_size);
    return tool->defaults != NULL ? memcpy(settings, tool->defaults, tool->settings_size)
                                  : settings;
}

void tool_run_within(job_t *job, const tool_t *tool, const text_list_t *arguments) {
    enum {
        OUTPUT_AND_OWN = 2 /* the first groups */
    };
    void *settings = default_settings(job, tool);
    common_values_t common = {.call.settings = settings};
    option_group_t groups[MOST_OPTION_GROUPS];
    tool_option_groups(tool, &common, settings, groups);
    if (options_parse(job, groups, OUTPUT_AND_OWN, arguments, &common.call.operands)) {
        tool->run(job, &common.call);
    }
}

static void parse_and_run(job_t *job, void *context) {
    invocation_t *invocation = context;
    const tool_t *tool = invocation->tool;
    void *settings = default_settings(job, tool);
    common_values_t common = {
        .call.settings = settings, .threads = job->threads, .job = job->settings};
    option_group_t groups[MOST_OPTION_GROUPS];
    const size_t group_count = tool_option_groups(tool, &common, settings, groups);
    if (!options_parse(job, groups, group_count, &invocation->arguments, &common.call.operands)) {
        return;
    }
    if (common.help || common.version || common.describe != DESCRIBE_NOTHING) {
        describe(job, tool, &common);
        return;
    }
    invocation->watch = common.watch;
    job->threads = common.threads;
    job->settings = common.job;
    if (output_is_folder(common.call.output) && !path_names_folder(common.call.output)) {
        common.call.output = text_format(&job->arena, "%s/", common.call.output);
    }
    tool->run(job, &common.call);
    if (common.call.depfile != NULL && job_ok(job)) {
        depfile_output_for(job, common.call.depfile, common.depfile_reader);
    }
}

int tool_main(const tool_t *tool, int argc, char **argv) {
    invocation_t invocation = {
        .tool = tool,
        .arguments = {.items = (const char **)argv + 1, .count = argc > 0 ? (size_t)argc - 1 : 0},
    };
    for (;;) {
        job_t job;
        const int status = run_job(&job, tool->name, parse_and_run, &invocation);
        /* A half-saved input fails the job like any bad one, and finishing it is a change. */
        const bool again = invocation.watch && status != EXIT_BAD_USAGE && job.inputs.count != 0;
        while (again && !job_inputs_changed(&job)) {
            os_sleep(WATCH_POLL_MS);
        }
        job_free(&job);
        if (!again) {
            return status;
        }
    }
}
