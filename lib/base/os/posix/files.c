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

#include "base/os/posix/posix.h"
#include "base/os/system.h"
#include "base/path.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#define MOST_LINK_HOPS 40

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

static os_error_t read_some(void *source, uint8_t *bytes, size_t *size) {
    ssize_t got = 0;
    do {
        got = read(*(const int *)source, bytes, *size);
    } while (got < 0 && errno == EINTR);
    *size = got > 0 ? (size_t)got : 0;
    return got < 0 ? errno : OS_OK;
}

os_error_t posix_read(arena_t *arena, int file, size_t limit, bytes_t *contents) {
    return system_read_all(arena, read_some, &file, os_descriptor_info(file), limit, contents);
}

os_error_t os_read_file(arena_t *arena, const char *path, size_t limit, bytes_t *contents) {
    const int file = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (file < 0) {
        return errno;
    }
    const os_error_t error = posix_read(arena, file, limit, contents);
    if (path != NULL) {
        close(file);
    }
    return error;
}

os_error_t os_read_pieces(const char *path, os_piece_taker_t take, void *context) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    const os_error_t error = system_read_pieces(read_some, &file, take, context);
    close(file);
    return error;
}

os_error_t system_each_name(const char *path, bool (*take)(void *context, const char *name),
                            void *context) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return errno;
    }
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry != NULL && take(context, entry->d_name));
    const os_error_t error = entry == NULL ? errno : ENOMEM;
    closedir(folder);
    return error;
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

char *posix_temporary_pattern(arena_t *arena) {
    const char *folder = os_environment("TMPDIR");
    const char *pattern = path_join(arena, folder != NULL ? folder : "/tmp", "kiln-XXXXXX");
    return arena_copy(arena, pattern, strlen(pattern));
}

os_error_t os_create_temporary_folder(arena_t *arena, const char **path) {
    *path = mkdtemp(posix_temporary_pattern(arena));
    return *path != NULL ? OS_OK : errno;
}

os_error_t os_duplicate(const char *path, const char *second_name) {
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
