/* For test_os.c to run: copies its input to its output and its arguments to its messages, and exits
 * with their number. */
#include "base/os/os.h"

static void echo(void *context) {
    buffer_t *arguments = context;
    bytes_t input;
    if (os_read_file(arguments->arena, NULL, SIZE_MAX / 2, &input) == OS_OK) {
        os_write_descriptor(OS_STANDARD_OUTPUT, input);
    }
    os_write_descriptor(OS_STANDARD_ERROR, buffer_bytes(arguments));
}

int main(int argc, char **argv) {
    arena_t arena = {0};
    buffer_t arguments = {.arena = &arena};
    for (int i = 1; i < argc; i++) {
        buffer_format(&arguments, "[%s]", argv[i]);
    }
    arena_guard(&arena, echo, &arguments);
    arena_free(&arena);
    return argc;
}
