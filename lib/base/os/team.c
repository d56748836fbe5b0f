#include "base/os/os.h"

#include <stdlib.h>

#include "base/os/system.h"

struct os_team {
    system_monitor_t *monitor;
    system_thread_t *members[OS_MOST_THREADS];
    uint32_t member_count;

    /* Under the lock. */
    uint32_t working;
    uint32_t places; /* for members in this round; 0 once its caller has run out of work */
    bool ending;
    void (*work)(void *context, bool is_caller);
    void *context;
};

static void serve(void *argument) {
    os_team_t *team = argument;
    system_lock(team->monitor);
    while (!team->ending) {
        if (team->places == 0) {
            system_wait(team->monitor, SYSTEM_ROUND_BEGUN);
            continue;
        }
        team->places--;
        team->working++;
        system_unlock(team->monitor);

        team->work(team->context, false);

        system_lock(team->monitor);
        team->places = 0; /* there is nothing left for a latecomer */
        team->working--;
        system_wake(team->monitor, SYSTEM_ROUND_ENDED);
    }
    system_unlock(team->monitor);
}

static void add_members(os_team_t *team, uint32_t count) {
    while (team->member_count < count) {
        system_thread_t *member = system_thread_start(serve, team);
        if (member == NULL) {
            return;
        }
        team->members[team->member_count++] = member;
    }
}

static os_team_t *new_team(void) {
    os_team_t *team = calloc(1, sizeof *team);
    if (team != NULL) {
        team->monitor = system_monitor_new();
    }
    if (team != NULL && team->monitor == NULL) {
        free(team);
        return NULL;
    }
    return team;
}

static void begin_round(os_team_t *team, uint32_t places,
                        void (*work)(void *context, bool is_caller), void *context) {
    system_lock(team->monitor);
    team->work = work;
    team->context = context;
    team->places = places;
    system_unlock(team->monitor);
    system_wake(team->monitor, SYSTEM_ROUND_BEGUN);
    add_members(team, places);
}

/* Waits only for those who came, so a member that the system is slow to run costs nothing. */
static void end_round(os_team_t *team) {
    system_lock(team->monitor);
    team->places = 0;
    while (team->working != 0) {
        system_wait(team->monitor, SYSTEM_ROUND_ENDED);
    }
    system_unlock(team->monitor);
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
    system_lock(team->monitor);
    team->ending = true;
    system_unlock(team->monitor);
    system_wake(team->monitor, SYSTEM_ROUND_BEGUN);
    for (uint32_t i = 0; i < team->member_count; i++) {
        system_thread_join(team->members[i]);
    }
    system_monitor_free(team->monitor);
    free(team);
    *ended = NULL;
}
