#include "base/os/os.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

/* Ample for our deepest recursion, and small enough for many threads under a memory cap. */
#define THREAD_STACK_BYTES ((size_t)2 << 20)

struct os_team {
    pthread_mutex_t lock;
    pthread_cond_t round_begun, round_ended;
    pthread_t members[OS_MOST_THREADS];
    uint32_t member_count;

    /* Under the lock. */
    uint32_t working;
    uint32_t places; /* for members in this round; 0 once its caller has run out of work */
    bool ending;
    void (*work)(void *context, bool is_caller);
    void *context;
};

static void *serve(void *argument) {
    os_team_t *team = argument;
    pthread_mutex_lock(&team->lock);
    while (!team->ending) {
        if (team->places == 0) {
            pthread_cond_wait(&team->round_begun, &team->lock);
            continue;
        }
        team->places--;
        team->working++;
        pthread_mutex_unlock(&team->lock);

        team->work(team->context, false);

        pthread_mutex_lock(&team->lock);
        team->places = 0; /* there is nothing left for a latecomer */
        team->working--;
        pthread_cond_signal(&team->round_ended);
    }
    pthread_mutex_unlock(&team->lock);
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

/* Members take no signals, or one could end the process during os_uninterrupted(). */
static void add_members(os_team_t *team, uint32_t count) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    while (team->member_count < count &&
           pthread_create(&team->members[team->member_count], &attributes, serve, team) == 0) {
        move_to_another_core(team->members[team->member_count++]);
    }
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static os_team_t *new_team(void) {
    os_team_t *team = calloc(1, sizeof *team);
    if (team != NULL) {
        pthread_mutex_init(&team->lock, NULL);
        pthread_cond_init(&team->round_begun, NULL);
        pthread_cond_init(&team->round_ended, NULL);
    }
    return team;
}

static void begin_round(os_team_t *team, uint32_t places,
                        void (*work)(void *context, bool is_caller), void *context) {
    pthread_mutex_lock(&team->lock);
    team->work = work;
    team->context = context;
    team->places = places;
    pthread_mutex_unlock(&team->lock);
    pthread_cond_broadcast(&team->round_begun);
    if (team->member_count < places) {
        add_members(team, places);
    }
}

/* Waits only for those who came, so a member that the system is slow to run costs nothing. */
static void end_round(os_team_t *team) {
    pthread_mutex_lock(&team->lock);
    team->places = 0;
    while (team->working != 0) {
        pthread_cond_wait(&team->round_ended, &team->lock);
    }
    pthread_mutex_unlock(&team->lock);
}

void os_team_run(os_team_t **team, uint32_t count, void (*work)(void *context, bool is_caller),
                 void *context) {
    if (count > 1 && *team == NULL) {
        *team = new_team();
    }
    if (count <= 1 || *team == NULL) {
        work(context, true);
        return;
    }
    begin_round(*team, (count < OS_MOST_THREADS ? count : OS_MOST_THREADS) - 1, work, context);
    work(context, true);
    end_round(*team);
}

void os_team_end(os_team_t **ended) {
    os_team_t *team = *ended;
    if (team == NULL) {
        return;
    }
    pthread_mutex_lock(&team->lock);
    team->ending = true;
    pthread_mutex_unlock(&team->lock);
    pthread_cond_broadcast(&team->round_begun);
    for (uint32_t i = 0; i < team->member_count; i++) {
        pthread_join(team->members[i], NULL);
    }
    pthread_cond_destroy(&team->round_ended);
    pthread_cond_destroy(&team->round_begun);
    pthread_mutex_destroy(&team->lock);
    free(team);
    *ended = NULL;
}
