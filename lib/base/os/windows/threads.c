#include "base/os/windows/win32.h"

#include <process.h>
#include <stdlib.h>

struct system_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE events[SYSTEM_EVENT_COUNT];
};

system_monitor_t *system_monitor_new(void) {
    system_monitor_t *monitor = malloc(sizeof *monitor);
    if (monitor != NULL) {
        InitializeSRWLock(&monitor->lock);
        for (size_t i = 0; i < SYSTEM_EVENT_COUNT; i++) {
            InitializeConditionVariable(&monitor->events[i]);
        }
    }
    return monitor;
}

void system_monitor_free(system_monitor_t *monitor) {
    free(monitor);
}

void system_lock(system_monitor_t *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void system_unlock(system_monitor_t *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void system_wait(system_monitor_t *monitor, system_event_t event) {
    SleepConditionVariableSRW(&monitor->events[event], &monitor->lock, INFINITE, 0);
}

void system_wake(system_monitor_t *monitor, system_event_t event) {
    WakeAllConditionVariable(&monitor->events[event]);
}

struct system_thread {
    HANDLE handle;
    void (*work)(void *context);
    void *context;
};

static unsigned WINAPI begin(void *argument) {
    const system_thread_t *thread = argument;
    thread->work(thread->context);
    return 0;
}

system_thread_t *system_thread_start(void (*work)(void *context), void *context) {
    system_thread_t *thread = malloc(sizeof *thread);
    if (thread == NULL) {
        return NULL;
    }
    *thread = (system_thread_t){.work = work, .context = context};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the library gives the handle as a number */
    thread->handle = (HANDLE)_beginthreadex(NULL, SYSTEM_THREAD_STACK_BYTES, begin, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle == NULL) {
        free(thread);
        return NULL;
    }
    return thread;
}

void system_thread_join(system_thread_t *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}
