#include "base/os/system.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

struct system_monitor {
    pthread_mutex_t lock;
    pthread_cond_t events[SYSTEM_EVENT_COUNT];
};

system_monitor_t *system_monitor_new(void) {
    system_monitor_t *monitor = malloc(sizeof *monitor);
    if (monitor != NULL) {
        pthread_mutex_init(&monitor->lock, NULL);
        for (size_t i = 0; i < SYSTEM_EVENT_COUNT; i++) {
            pthread_cond_init(&monitor->events[i], NULL);
        }
    }
    return monitor;
}

void system_monitor_free(system_monitor_t *monitor) {
    for (size_t i = 0; i < SYSTEM_EVENT_COUNT; i++) {
        pthread_cond_destroy(&monitor->events[i]);
    }
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void system_lock(system_monitor_t *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void system_unlock(system_monitor_t *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void system_wait(system_monitor_t *monitor, system_event_t event) {
    pthread_cond_wait(&monitor->events[event], &monitor->lock);
}

void system_wake(system_monitor_t *monitor, system_event_t event) {
    pthread_cond_broadcast(&monitor->events[event]);
}

struct system_thread {
    pthread_t id;
    void (*work)(void *context);
    void *context;
};

static void *begin(void *argument) {
    const system_thread_t *thread = argument;
    thread->work(thread->context);
    return NULL;
}

/* Linux may leave a new thread beside its creator for 20 ms, with other cores idle, and most jobs
 * are over by then. This moves it off once, and then leaves it free. */
static void move_to_another_core(pthread_t thread) {
#ifdef __linux__
    const int here = sched_getcpu();
    cpu_set_t allowed;
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR((size_t)here, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0) {
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
    }
#else
    (void)thread;
#endif
}

/* It takes no signals, or it could end the process during os_uninterrupted(). */
system_thread_t *system_thread_start(void (*work)(void *context), void *context) {
    system_thread_t *thread = malloc(sizeof *thread);
    if (thread == NULL) {
        return NULL;
    }
    *thread = (system_thread_t){.work = work, .context = context};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SYSTEM_THREAD_STACK_BYTES);
    const bool started = pthread_create(&thread->id, &attributes, begin, thread) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!started) {
        free(thread);
        return NULL;
    }
    move_to_another_core(thread->id);
    return thread;
}

void system_thread_join(system_thread_t *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}
