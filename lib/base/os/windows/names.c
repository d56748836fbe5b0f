#include "base/os/windows/win32.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/path.h"

#define LONG_PREFIX L"\\\\?\\"
#define DEVICE_PREFIX L"\\\\.\\"
#define SHARE_PREFIX L"\\\\?\\UNC"

enum {
    PREFIX_LENGTH = 4,
    SHARE_PREFIX_LENGTH = 7
};

os_error_t win32_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NOT_READY:
        return ENOENT;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return OS_BAD_NAME;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return OS_IN_USE;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    case ERROR_BAD_EXE_FORMAT:
    case ERROR_EXE_MACHINE_TYPE_MISMATCH:
        return ENOEXEC;
    default:
        return EIO;
    }
}

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (memory == NULL) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    }
    return memory;
}

wchar_t *win32_wide(const char *text) {
    const int size = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = size > 0 ? allocate((size_t)size, sizeof *wide) : NULL;
    if (wide != NULL) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    }
    return wide;
}

char *win32_narrow(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = size > 0 ? allocate((size_t)size, 1) : NULL;
    if (narrow != NULL) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    }
    return narrow;
}

typedef struct keeping {
    arena_t *arena;
    const char *text;
} keeping_t;

static void copy_text(void *context) {
    keeping_t *keeping = context;
    keeping->text = text_copy(keeping->arena, keeping->text);
}

const char *win32_keep(arena_t *arena, char *text) {
    keeping_t keeping = {arena, text};
    const bool is_kept = text == NULL || arena_guard(arena, copy_text, &keeping);
    free(text);
    if (!is_kept) {
        arena_exhausted(arena);
    }
    return keeping.text;
}

static bool begins(const wchar_t *text, const wchar_t *prefix) {
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

/* Windows takes "out/con.lvl" for the console and "a:b" for a hidden part of the file "a". What was
 * written to either would be lost in silence. */
static bool is_misread(const wchar_t *given, const wchar_t *full) {
    if (begins(full, DEVICE_PREFIX)) {
        return wcsspn(given, L"/\\") < 2 && wcspbrk(given, L"/\\.") != NULL;
    }
    const wchar_t *drive = begins(full, LONG_PREFIX) ? full + PREFIX_LENGTH : full;
    return wcslen(drive) > 2 && wcspbrk(drive + 2, L":*?\"<>|") != NULL;
}

/* `path` holds an absolute path after SHARE_PREFIX_LENGTH spare characters. */
static void add_prefix(wchar_t *path) {
    const wchar_t *full = path + SHARE_PREFIX_LENGTH;
    const wchar_t *prefix = LONG_PREFIX;
    if (begins(full, LONG_PREFIX) || begins(full, DEVICE_PREFIX)) {
        prefix = L"";
    } else if (begins(full, L"\\\\")) {
        prefix = SHARE_PREFIX;
        full++;
    }
    wmemmove(path + wcslen(prefix), full, wcslen(full) + 1);
    wmemcpy(path, prefix, wcslen(prefix));
}

wchar_t *win32_path(const char *path) {
    if (*path == '\0') {
        SetLastError(ERROR_FILE_NOT_FOUND);
        return NULL;
    }
    wchar_t *given = win32_wide(text_equal(path, "/dev/null") ? "NUL" : path);
    const DWORD size = given != NULL ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    wchar_t *full = size != 0 ? allocate((size_t)size + SHARE_PREFIX_LENGTH, sizeof *full) : NULL;
    if (full != NULL && (GetFullPathNameW(given, size, full + SHARE_PREFIX_LENGTH, NULL) == 0 ||
                         is_misread(given, full + SHARE_PREFIX_LENGTH))) {
        free(full);
        full = NULL;
        SetLastError(ERROR_INVALID_NAME);
    } else if (full != NULL) {
        add_prefix(full);
    }
    free(given);
    return full;
}

/* Frees `wide`, and gives it as people write it: "C:/art" or "//server/share". */
static const char *plain_path(arena_t *arena, wchar_t *wide) {
    if (wide == NULL) {
        return NULL;
    }
    wchar_t *start = begins(wide, LONG_PREFIX) ? wide + PREFIX_LENGTH : wide;
    if (begins(wide, SHARE_PREFIX L"\\")) {
        start = wide + SHARE_PREFIX_LENGTH - 1;
        *start = L'\\';
    } else if (start[0] >= L'a' && start[0] <= L'z' && start[1] == L':') {
        start[0] = (wchar_t)(start[0] - L'a' + L'A');
    }
    char *narrow = win32_narrow(start);
    free(wide);
    const char *kept = win32_keep(arena, narrow);
    return kept != NULL ? path_tidy(arena, kept) : NULL;
}

/* With links followed, and each letter in the case that the disk has. NULL if it does not exist. */
static const char *final_path(arena_t *arena, const char *path) {
    HANDLE file = win32_open(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    const DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *wide = size != 0 ? allocate((size_t)size + 1, sizeof *wide) : NULL;
    const DWORD length = wide != NULL ? GetFinalPathNameByHandleW(file, wide, size + 1, 0) : 0;
    CloseHandle(file);
    if (length == 0 || length > size) {
        free(wide);
        return NULL;
    }
    return plain_path(arena, wide);
}

const char *os_real_path(arena_t *arena, const char *path) {
    const char *full = plain_path(arena, win32_path(path));
    const char *rest = NULL; /* the end of the path, which does not exist yet */
    for (path = full != NULL ? full : path_tidy(arena, path);;) {
        const char *real = final_path(arena, path);
        const char *folder = path_folder(arena, path);
        if (real != NULL || text_equal(folder, path)) {
            real = real != NULL ? real : path;
            return rest != NULL ? path_join(arena, real, rest) : real;
        }
        rest = rest != NULL ? path_join(arena, path_name(path), rest) : path_name(path);
        path = folder;
    }
}

const char *win32_temporary_path(arena_t *arena, uint32_t attempt) {
    wchar_t wide[MAX_PATH + 2] = L"";
    GetTempPathW(MAX_PATH + 1, wide);
    const char *folder = win32_keep(arena, win32_narrow(wide));
    return path_join(arena, path_tidy(arena, folder != NULL ? folder : "."),
                     text_format(arena, "kiln-%" PRIu32 "-%lu-%" PRIx64 "-%" PRIu32,
                                 os_process_id(), GetCurrentThreadId(), os_milliseconds(),
                                 attempt));
}
