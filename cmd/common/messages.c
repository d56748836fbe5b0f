#include "common/messages.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/escape.h"

enum {
    QUIET_MS = 1000,
    UPDATE_MS = 100,
    LONGEST_LINE = 160
};

static void say(const char *text) {
    (void)os_write_descriptor(OS_STANDARD_ERROR, (bytes_t){(const uint8_t *)text, strlen(text)});
}

static void show_progress(void *context, size_t done, size_t total) {
    progress_t *progress = context;
    const uint64_t now = os_milliseconds();
    if (now < progress->next_update_ms) {
        return;
    }
    progress->next_update_ms = now + UPDATE_MS;
    progress->showing = true;
    char line[LONGEST_LINE];
    (void)snprintf(line, sizeof line, "\r%s: %" PRIu64 " s, step %zu of %zu\033[K",
                   progress->tool_name, (now - progress->started_ms) / 1000, done + 1, total);
    say(line);
}

void progress_attach(progress_t *progress, const char *tool_name, job_t *job) {
    const uint64_t now = os_milliseconds();
    *progress = (progress_t){tool_name, now, now + QUIET_MS, false};
    if (os_stderr_is_terminal()) {
        job->settings.progress = show_progress;
        job->settings.progress_context = progress;
    }
}

void progress_clear(progress_t *progress) {
    if (progress->showing) {
        say("\r\033[K");
        progress->showing = false;
    }
}

/* In one write, so that the lines of tools under `make -j` do not mix. */
static void print_diagnostics(job_t *job, void *context) {
    static const char *const plain[] = {"note:", "warning:", "error:"};
    static const char *const coloured[] = {"\033[1;36mnote:\033[0m", "\033[1;35mwarning:\033[0m",
                                           "\033[1;31merror:\033[0m"};
    const bool has_colour = os_stderr_is_terminal() && os_environment("NO_COLOR") == NULL;
    const char *const *severities = has_colour ? coloured : plain;
    const char *tool_name = *(const char **)context;
    buffer_t text = {.arena = &job->arena};
    for (size_t i = 0; i < job->diagnostics.count; i++) {
        const diagnostic_t *diagnostic = &job->diagnostics.items[i];
        escape_for_terminal(&text, *diagnostic->place != '\0' ? diagnostic->place : tool_name);
        buffer_format(&text, ": %s ", severities[diagnostic->severity]);
        escape_for_terminal(&text, diagnostic->text);
        buffer_add_u8(&text, '\n');
    }
    if (job->unlisted_count != 0) {
        buffer_format(&text, "%s: note: %zu more messages are not shown\n", tool_name,
                      job->unlisted_count);
    }
    if (job->bad_usage) {
        buffer_format(&text, "Try '%s --help'.\n", tool_name);
    }
    say(buffer_text(&text));
}

void messages_print(job_t *job, const char *tool_name) {
    if (job->out_of_memory) {
        arena_free(&job->arena);
    }
    job_run(job, print_diagnostics, &tool_name);
    if (job->out_of_memory) {
        char line[LONGEST_LINE];
        (void)snprintf(line, sizeof line, "%s: error: out of memory; nothing was written\n",
                       tool_name);
        say(line);
    }
}
