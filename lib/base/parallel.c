#include "base/parallel.h"

#include <stdatomic.h>

typedef struct queue {
    const job_t *job;
    size_t count;
    void (*work)(void *context, size_t index, arena_t *scratch);
    void *context;
    atomic_size_t next;
    atomic_bool out_of_memory;
} queue_t;

typedef struct worker {
    queue_t *queue;
    bool is_caller;
    arena_t scratch;
} worker_t;

static void take_items(void *context) {
    worker_t *worker = context;
    queue_t *queue = worker->queue;
    /* Marking after a first allocation keeps the arena's shared block from item to item. */
    arena_alloc(&worker->scratch, 1, 1);
    const arena_mark_t empty = arena_mark(&worker->scratch);
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;) {
        if (worker->is_caller) {
            job_progress(queue->job, index, queue->count);
        }
        queue->work(queue->context, index, &worker->scratch);
        arena_release(&worker->scratch, empty);
    }
}

static void run_worker(void *context, bool is_caller) {
    worker_t worker = {.queue = context, .is_caller = is_caller};
    if (!arena_guard(&worker.scratch, take_items, &worker)) {
        atomic_store(&worker.queue->out_of_memory, true);
        atomic_store(&worker.queue->next, worker.queue->count);
    }
    arena_free(&worker.scratch);
}

void parallel_for(job_t *job, size_t count,
                  void (*work)(void *context, size_t index, arena_t *scratch), void *context) {
    queue_t queue = {.job = job, .count = count, .work = work, .context = context};
    os_team_run(&job->team, count < job->threads ? (uint32_t)count : job->threads, run_worker,
                &queue);
    if (atomic_load(&queue.out_of_memory)) {
        arena_exhausted(&job->arena);
    }
}

typedef struct batch {
    job_t *parts;
    void (*work)(job_t *part, size_t index, void *context);
    void *context;
} batch_t;

static void work_on_part(job_t *part, void *context) {
    const batch_t *batch = context;
    batch->work(part, (size_t)(part - batch->parts), batch->context);
}

static void run_part(void *context, size_t index, arena_t *scratch) {
    (void)scratch;
    job_t *part = &((const batch_t *)context)->parts[index];
    job_run(part, work_on_part, context);
    os_team_end(&part->team);
    arena_free(&part->arena);
}

bool parallel_jobs(job_t *job, size_t count, void (*work)(job_t *part, size_t index, void *context),
                   void *context) {
    batch_t batch = {ARENA_NEW(&job->arena, job_t, count), work, context};
    for (size_t i = 0; i < count; i++) {
        job_t *part = &batch.parts[i];
        part->threads = (uint32_t)(job->threads / count);
        part->simd = job->simd;
        part->settings = job->settings;
        if (count > 1) {
            part->settings.progress = NULL;
        }
    }
    parallel_for(job, count, run_part, &batch);
    for (size_t i = 0; i < count; i++) {
        job_absorb(job, &batch.parts[i]);
    }
    return job_ok(job);
}
