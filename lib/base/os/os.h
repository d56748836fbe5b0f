/* Every call to the operating system: posix/ and windows/ each define what this folder does not.
 * All text is UTF-8 on Windows too, main()'s arguments included, and no line end is translated.
 */
#ifndef BASE_OS_OS_H
#define BASE_OS_OS_H

#include "base/text.h"

/* An errno value, or one of these. */
typedef int os_error_t;
enum {
    OS_OK = 0,
    OS_TOO_LARGE = -1,
    OS_IN_USE = -2,
    OS_BAD_NAME = -3
};

const char *os_error_text(os_error_t error);

/* Files */

typedef enum os_file_kind {
    OS_MISSING,
    OS_FILE,
    OS_FOLDER,
    OS_STREAM /* a pipe, terminal or device */
} os_file_kind_t;

typedef struct os_file_info {
    os_file_kind_t kind;
    uint64_t size;
    uint64_t device, inode;
    int64_t changed_ns;
    int64_t touched_ns; /* moves with any change, even one that sets changed_ns back */
} os_file_info_t;

/* Follows symbolic links. */
os_file_info_t os_file_info(const char *path);

/* Whether both are one ordinary file. */
bool os_same_file(os_file_info_t a, os_file_info_t b);

/* A file that the process was started with. */
typedef int os_descriptor_t;
enum {
    OS_NO_DESCRIPTOR = -1,
    OS_STANDARD_INPUT = 0,
    OS_STANDARD_OUTPUT = 1,
    OS_STANDARD_ERROR = 2
};

os_file_info_t os_descriptor_info(os_descriptor_t descriptor);

/* The one that a path such as /dev/stdout or /dev/fd/3 stands for, or OS_NO_DESCRIPTOR. */
os_descriptor_t os_descriptor_named(arena_t *arena, const char *path);

/* Writes where the shell left off, so that `>>` appends. */
os_error_t os_write_descriptor(os_descriptor_t descriptor, bytes_t contents);

/* Whether the last part of the path is itself a symbolic link. */
bool os_is_link(const char *path);

/* One spelling for all the paths that lead to a file, whether or not it exists yet. Its parts are
 * joined by '/'. */
const char *os_real_path(arena_t *arena, const char *path);

/* Reads standard input if `path` is NULL. The bytes are aligned to 32, with a NUL after them. */
os_error_t os_read_file(arena_t *arena, const char *path, size_t limit, bytes_t *contents);

/* For searching a file without the cost of memory to hold it: each piece starts with the last
 * OS_PIECE_OVERLAP bytes of the one before. */
#define OS_PIECE_OVERLAP 32U
typedef void (*os_piece_taker_t)(void *context, bytes_t piece);
os_error_t os_read_pieces(const char *path, os_piece_taker_t take, void *context);

/* The names in a folder, without "." and "..", sorted by their bytes. */
os_error_t os_list_folder(arena_t *arena, const char *path, text_list_t *names);

/* A number that changes with the names in a folder, hidden ones apart. */
uint64_t os_folder_digest(const char *path);

/* Makes a file that must not exist yet. On failure nothing is left of it. */
os_error_t os_create_file(const char *path, bytes_t contents);

/* Writes to a pipe or device. */
os_error_t os_write_stream(const char *path, bytes_t contents);

os_error_t os_create_folder(const char *path);

/* Makes an empty folder where the system keeps temporary files. The caller removes it. */
os_error_t os_create_temporary_folder(arena_t *arena, const char **path);

/* Keeps what `path` holds, and its time, under a second name. Not every file system can. */
os_error_t os_duplicate(const char *path, const char *second_name);

/* Replaces `to` in one step. */
os_error_t os_rename(const char *from, const char *to);

/* Sets a file's time to now, if it can. */
void os_touch(const char *path);

/* Removes a file or an empty folder, if it can. */
void os_remove(const char *path);

/* The process */

/* Runs `work` with signals put off until it returns, and with a file-size limit failing the
 * write instead of ending the process. A program that it runs can still be interrupted. */
void os_uninterrupted(void (*work)(void *context), void *context);

uint32_t os_processor_count(void);

/* Whether the processor has AVX2 or NEON. */
bool os_has_simd(void);

uint32_t os_process_id(void);

/* Whether it is one that follows escape sequences. */
bool os_stderr_is_terminal(void);

/* NULL if it is not set, or empty. */
const char *os_environment(const char *name);

/* From an arbitrary start. */
uint64_t os_milliseconds(void);
void os_sleep(uint32_t milliseconds);

/* Other programs */

/* The real path of this program, or NULL if the system does not say. */
const char *os_own_path(arena_t *arena);

/* The path of the program `name` in `folder`, with ".exe" on Windows; NULL if there is none. */
const char *os_find_program(arena_t *arena, const char *folder, const char *name);

typedef struct os_ending {
    uint32_t status;          /* 0 for success; 128 and its number after a signal */
    bytes_t output, messages; /* its standard output and standard error */
} os_ending_t;

/* Runs the program whose path is the first argument, with no shell and no search of PATH, and waits
 * for it. `variable`, unless NULL, is a NAME=VALUE to add to its environment, and `input` is its
 * standard input. The error is for one that could not be run. */
os_error_t os_run(arena_t *arena, const text_list_t *arguments, const char *variable, bytes_t input,
                  os_ending_t *ending);

/* Threads */

#define OS_MOST_THREADS 64U

/* Threads that are kept from one piece of work to the next, since starting one can take
 * milliseconds. NULL is a team that has none yet. */
typedef struct os_team os_team_t;

/* Runs `work` on the caller's thread and, meanwhile, on up to `count` - 1 others. Any of those may
 * be missing or late, so `work` must share its items out as it goes, and return when none is left.
 */
void os_team_run(os_team_t **team, uint32_t count, void (*work)(void *context, bool is_caller),
                 void *context);

void os_team_end(os_team_t **ended);

#endif
