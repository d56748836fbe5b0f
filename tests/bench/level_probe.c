/* The parts of levels.py that Python cannot measure from outside.
 *
 *     level_probe parse FILE    the CPU milliseconds that cJSON alone takes over it
 *     level_probe open FILE     opens a level for pc, for callgrind to count
 *     level_probe run TOOL...   a command's CPU milliseconds and peak KiB; started from Python, it
 *                               would inherit Python's peak
 */
#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/job.h"
#include "kiln_level.h"

static bool parse(bytes_t file) {
    const clock_t start = clock();
    cJSON *root = cJSON_ParseWithLength((const char *)file.data, file.size);
    printf("%f\n", (double)(clock() - start) * 1e3 / CLOCKS_PER_SEC);
    const bool parsed = root != NULL;
    cJSON_Delete(root);
    return parsed;
}

static bool open_level(bytes_t file) {
    kiln_level level;
    return kiln_level_open(&level, file.data, file.size) == KILN_OK;
}

static double milliseconds(struct timeval time) {
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static bool run(char **command) {
    const pid_t child = fork();
    if (child == 0) {
        execv(command[0], command);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child) {
        return false;
    }
    printf("%f %ld\n", milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime),
           usage.ru_maxrss);
    return status == 0;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        return EXIT_FAILURE;
    }
    if (text_equal(argv[1], "run")) {
        return run(argv + 2) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    job_t job = {0};
    bytes_t file;
    const bool done = job_read(&job, argv[2], NOWHERE, (size_t)1 << 30, &file) &&
                      (text_equal(argv[1], "parse") ? parse(file) : open_level(file));
    job_free(&job);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
