#include "base/os/posix/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "base/path.h"

#ifndef __GLIBC__
extern char **environ;
#endif

enum {
    STREAM_COUNT = 3,
    SIGNAL_STATUS = 128
};

const char *os_own_path(arena_t *arena) {
    char path[PATH_MAX] = "";
#ifdef __APPLE__
    uint32_t size = sizeof path;
    const bool is_known = _NSGetExecutablePath(path, &size) == 0;
#else
    const bool is_known = readlink("/proc/self/exe", path, sizeof path - 1) > 0;
#endif
    return is_known ? os_real_path(arena, text_copy(arena, path)) : NULL;
}

const char *os_find_program(arena_t *arena, const char *folder, const char *name) {
    const char *path = path_join(arena, folder, name);
    return os_file_info(path).kind == OS_FILE && access(path, X_OK) == 0 ? path : NULL;
}

/* A file with no name. Unlike a pipe it never fills, so neither side can stall the other. */
static os_error_t open_scratch(char *pattern, bytes_t contents, int *file) {
    const int made = mkstemp(pattern);
    if (made < 0) {
        return errno;
    }
    unlink(pattern);
    /* Past the standard three, of which this process may have been started without one. */
    *file = fcntl(made, F_DUPFD_CLOEXEC, STREAM_COUNT);
    const os_error_t error = *file < 0 ? errno : os_write_descriptor(*file, contents);
    close(made);
    return error;
}

/* The program does not inherit what os_uninterrupted() does to signals. */
static os_error_t spawn(char *const *arguments, char *const *variables,
                        const posix_spawn_file_actions_t *actions, pid_t *child) {
    posix_spawnattr_t attributes;
    os_error_t error = posix_spawnattr_init(&attributes);
    if (error != OS_OK) {
        return error;
    }
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    error = posix_spawn(child, arguments[0], actions, &attributes, arguments, variables);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static os_error_t run_with(char *const *arguments, char *const *variables,
                           const int files[STREAM_COUNT], uint32_t *status) {
    posix_spawn_file_actions_t actions;
    os_error_t error = posix_spawn_file_actions_init(&actions);
    if (error != OS_OK) {
        return error;
    }
    for (int i = 0; i < STREAM_COUNT && error == OS_OK; i++) {
        error = lseek(files[i], 0, SEEK_SET) == 0
                    ? posix_spawn_file_actions_adddup2(&actions, files[i], i)
                    : errno;
    }
    pid_t child = 0;
    if (error == OS_OK) {
        error = spawn(arguments, variables, &actions, &child);
    }
    posix_spawn_file_actions_destroy(&actions);
    int ending = 0;
    while (error == OS_OK && waitpid(child, &ending, 0) < 0) {
        error = errno == EINTR ? OS_OK : errno;
    }
    *status =
        (uint32_t)(WIFSIGNALED(ending) ? SIGNAL_STATUS + WTERMSIG(ending) : WEXITSTATUS(ending));
    return error;
}

static os_error_t read_back(arena_t *arena, int file, bytes_t *contents) {
    return lseek(file, 0, SEEK_SET) == 0 ? posix_read(arena, file, SIZE_MAX / 2, contents) : errno;
}

static char **environment_with(arena_t *arena, const char *variable) {
    size_t count = 0;
    while (environ[count] != NULL) {
        count++;
    }
    char **list = arena_alloc(arena, count + 2, sizeof *list);
    memcpy(list, environ, count * sizeof *list);
    list[count] = variable != NULL ? arena_copy(arena, variable, strlen(variable)) : NULL;
    return list;
}

os_error_t os_run(arena_t *arena, const text_list_t *arguments, const char *variable, bytes_t input,
                  os_ending_t *ending) {
    *ending = (os_ending_t){0, buffer_bytes(&(buffer_t){0}), buffer_bytes(&(buffer_t){0})};
    char **list = arena_alloc(arena, arguments->count + 1, sizeof *list);
    memcpy(list, arguments->items, arguments->count * sizeof *list);
    char *const *variables = environment_with(arena, variable);
    char *patterns[STREAM_COUNT];
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        patterns[i] = posix_temporary_pattern(arena);
    }
    int files[STREAM_COUNT] = {-1, -1, -1};
    os_error_t error = OS_OK;
    for (size_t i = 0; i < STREAM_COUNT && error == OS_OK; i++) {
        error = open_scratch(patterns[i], i == OS_STANDARD_INPUT ? input : (bytes_t){0}, &files[i]);
    }
    error = error != OS_OK ? error : run_with(list, variables, files, &ending->status);
    error = error != OS_OK ? error : read_back(arena, files[OS_STANDARD_OUTPUT], &ending->output);
    error = error != OS_OK ? error : read_back(arena, files[OS_STANDARD_ERROR], &ending->messages);
    for (size_t i = 0; i < STREAM_COUNT && files[i] >= 0; i++) {
        close(files[i]);
    }
    return error;
}
