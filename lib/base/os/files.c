#include "base/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/map.h"
#include "base/path.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum {
    MOST_LINK_HOPS = 40,
    STREAM_CHUNK_BYTES = 65536
};

const char *os_error_text(os_error_t error) {
    return strerror(error);
}

static os_error_t result_of(int status) {
    return status == 0 ? OS_OK : errno;
}

static os_file_info_t info_of(const struct stat *status) {
    const os_file_kind_t other = S_ISDIR(status->st_mode) ? OS_FOLDER : OS_STREAM;
    return (os_file_info_t){
        .kind = S_ISREG(status->st_mode) ? OS_FILE : other,
        .size = (uint64_t)status->st_size,
        .device = (uint64_t)status->st_dev,
        .inode = (uint64_t)status->st_ino,
        .changed_ns = (int64_t)status->st_mtim.tv_sec * 1000000000 + status->st_mtim.tv_nsec,
        .touched_ns = (int64_t)status->st_ctim.tv_sec * 1000000000 + status->st_ctim.tv_nsec,
    };
}

os_file_info_t os_file_info(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? info_of(&status) : (os_file_info_t){.kind = OS_MISSING};
}

os_file_info_t os_descriptor_info(os_descriptor_t descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 ? info_of(&status)
                                           : (os_file_info_t){.kind = OS_MISSING};
}

static bool is_descriptor_folder(arena_t *arena, const char *folder) {
    const char *real = os_real_path(arena, folder);
    return text_equal(real, os_real_path(arena, "/dev/fd")) ||
           text_equal(real, os_real_path(arena, "/proc/self/fd"));
}

os_descriptor_t os_descriptor_named(arena_t *arena, const char *path) {
    for (uint32_t hops = 0; hops < MOST_LINK_HOPS; hops++) {
        const char *folder = path_folder(arena, path);
        int64_t number = 0;
        if (text_to_integer(path_name(path), &number) && number >= 0 && number <= INT_MAX &&
            is_descriptor_folder(arena, folder)) {
            return (os_descriptor_t)number;
        }
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0) {
            break;
        }
        path = path_join(arena, folder, arena_copy(arena, target, (size_t)length));
    }
    return OS_NO_DESCRIPTOR;
}

bool os_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

const char *os_real_path(arena_t *arena, const char *path) {
    char found[PATH_MAX];
    const char *rest = NULL; /* the end of the path, which does not exist yet */
    uint32_t hops = 0;
    while (realpath(path, found) == NULL) {
        const char *folder = path_folder(arena, path);
        const ssize_t length = hops < MOST_LINK_HOPS ? readlink(path, found, sizeof found) : -1;
        if (length > 0) {
            path = path_join(arena, folder, arena_copy(arena, found, (size_t)length));
            hops++;
        } else if (text_equal(folder, path)) {
            return rest != NULL ? path_join(arena, path, rest) : path;
        } else {
            rest = rest != NULL ? path_join(arena, path_name(path), rest) : path_name(path);
            path = folder;
        }
    }
    const char *real = text_copy(arena, found);
    return rest != NULL ? path_join(arena, real, rest) : real;
}

typedef struct reading {
    int file;
    size_t limit;
    buffer_t contents;
    os_error_t error;
} reading_t;

static void read_to_end(void *context) {
    reading_t *reading = context;
    buffer_t *contents = &reading->contents;
    struct stat status;
    const bool is_sized = fstat(reading->file, &status) == 0 && S_ISREG(status.st_mode);
    if (is_sized && (uint64_t)status.st_size > reading->limit) {
        reading->error = OS_TOO_LARGE;
        return;
    }
    /* One byte to spare, so that the read which finds the end needs no more room. */
    buffer_reserve(contents, is_sized ? (size_t)status.st_size + 1 : STREAM_CHUNK_BYTES);
    while (reading->error == OS_OK) {
        buffer_reserve(contents, 1);
        const size_t room = contents->capacity - contents->size - 1;
        const ssize_t got = read(reading->file, contents->data + contents->size, room);
        if (got == 0) {
            return;
        }
        if (got > 0) {
            contents->size += (size_t)got;
            reading->error = contents->size > reading->limit ? OS_TOO_LARGE : OS_OK;
        } else if (errno != EINTR) {
            reading->error = errno;
        }
    }
}

os_error_t os_read_file(arena_t *arena, const char *path, size_t limit, bytes_t *contents) {
    reading_t reading = {
        .file = path != NULL ? open(path, O_RDONLY) : STDIN_FILENO,
        .limit = limit,
        .contents = {.arena = arena},
    };
    if (reading.file < 0) {
        return errno;
    }
    if (!arena_guard(arena, read_to_end, &reading)) {
        reading.error = ENOMEM;
    }
    if (path != NULL) {
        close(reading.file);
    }
    *contents = buffer_bytes(&reading.contents);
    return reading.error;
}

typedef struct listing {
    arena_t *arena;
    DIR *folder;
    text_list_t *names;
    os_error_t error;
} listing_t;

/* NULL at the end, with errno 0 unless a fault cut the list short. */
static const char *next_name(DIR *folder) {
    errno = 0;
    const struct dirent *entry = readdir(folder);
    return entry != NULL ? entry->d_name : NULL;
}

static void list_names(void *context) {
    listing_t *listing = context;
    for (const char *name; (name = next_name(listing->folder)) != NULL;) {
        if (!text_equal(name, ".") && !text_equal(name, "..")) {
            const char *copy = text_copy(listing->arena, name);
            *LIST_PUSH(listing->arena, listing->names) = copy;
        }
    }
    listing->error = errno;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

os_error_t os_list_folder(arena_t *arena, const char *path, text_list_t *names) {
    *names = (text_list_t){0};
    listing_t listing = {arena, opendir(path), names, OS_OK};
    if (listing.folder == NULL) {
        return errno;
    }
    const bool listed = arena_guard(arena, list_names, &listing);
    closedir(listing.folder);
    if (names->count != 0) {
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    }
    return listed ? listing.error : ENOMEM;
}

uint64_t os_folder_digest(const char *path) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return 0;
    }
    uint64_t digest = 1;
    for (const char *name; (name = next_name(folder)) != NULL;) {
        digest ^= *name != '.' ? map_hash(name) : 0;
    }
    closedir(folder);
    return digest;
}

os_error_t os_write_descriptor(os_descriptor_t descriptor, bytes_t contents) {
    for (size_t done = 0; done < contents.size;) {
        const ssize_t wrote = write(descriptor, contents.data + done, contents.size - done);
        if (wrote < 0 && errno != EINTR) {
            return errno;
        }
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return OS_OK;
}

/* Some file systems report a full disk only on closing. */
static os_error_t write_and_close(int file, bytes_t contents) {
    const os_error_t error = os_write_descriptor(file, contents);
    const os_error_t closing = result_of(close(file));
    return error != OS_OK ? error : closing;
}

os_error_t os_create_file(const char *path, bytes_t contents) {
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (file < 0) {
        return errno;
    }
    const os_error_t error = write_and_close(file, contents);
    if (error != OS_OK) {
        os_remove(path);
    }
    return error;
}

os_error_t os_write_stream(const char *path, bytes_t contents) {
    const int file = open(path, O_WRONLY);
    return file < 0 ? errno : write_and_close(file, contents);
}

os_error_t os_create_folder(const char *path) {
    return result_of(mkdir(path, 0777));
}

os_error_t os_link(const char *path, const char *second_name) {
    return result_of(link(path, second_name));
}

os_error_t os_rename(const char *from, const char *to) {
    return result_of(rename(from, to));
}

void os_touch(const char *path) {
    (void)utimensat(AT_FDCWD, path, NULL, 0);
}

void os_remove(const char *path) {
    (void)remove(path);
}
