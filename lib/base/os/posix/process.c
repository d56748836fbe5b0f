#include "base/os/os.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#endif

void os_uninterrupted(void (*work)(void *context), void *context) {
    sigset_t interrupts;
    sigset_t before;
    sigfillset(&interrupts);
    sigdelset(&interrupts, SIGXFSZ); /* ignored instead, so that the write fails and no more */
    pthread_sigmask(SIG_BLOCK, &interrupts, &before);
    void (*const on_file_size)(int) = signal(SIGXFSZ, SIG_IGN);
    work(context);
    (void)signal(SIGXFSZ, on_file_size);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

uint32_t os_processor_count(void) {
#ifdef __linux__
    /* A container or `taskset` may allow fewer than the machine has. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    const int64_t count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

uint32_t os_process_id(void) {
    return (uint32_t)getpid();
}

bool os_stderr_is_terminal(void) {
    const char *kind = os_environment("TERM");
    return isatty(STDERR_FILENO) != 0 && (kind == NULL || !text_equal(kind, "dumb"));
}

const char *os_environment(const char *name) {
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

uint64_t os_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void os_sleep(uint32_t milliseconds) {
    const struct timespec span = {milliseconds / 1000, (int32_t)(milliseconds % 1000 * 1000000)};
    nanosleep(&span, NULL);
}
