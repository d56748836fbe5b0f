#include "base/os/windows/win32.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/map.h"

enum {
    MOST_BYTES_AT_ONCE = 1 << 24,
    MOST_TEMPORARY_NAMES = 100,
    BUSY_WAITS = 20,
    BUSY_WAIT_MS = 50
};

static os_error_t result_of(bool succeeded) {
    return succeeded ? OS_OK : win32_error();
}

HANDLE win32_open(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    wchar_t *wide = win32_path(path);
    if (wide == NULL) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, disposition, flags, NULL);
    const DWORD error = GetLastError();
    free(wide);
    SetLastError(error);
    return file;
}

/* Windows counts tenths of a microsecond from 1601. */
static int64_t nanoseconds_of(uint64_t ticks) {
    return (int64_t)((ticks - UINT64_C(116444736000000000)) * 100);
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

/* Some network and virtual drives give every file the same number. Its name must then do. */
static uint64_t number_from_name(HANDLE file) {
    wchar_t wide[4 * MAX_PATH] = L"";
    const DWORD length = GetFinalPathNameByHandleW(file, wide, COUNT_OF(wide), VOLUME_NAME_NT);
    char *name = length < COUNT_OF(wide) ? win32_narrow(wide) : NULL;
    const uint64_t number = name != NULL ? map_hash(name) : 0;
    free(name);
    return number;
}

static os_file_info_t info_of(HANDLE file) {
    const DWORD type = GetFileType(file);
    BY_HANDLE_FILE_INFORMATION found;
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &found)) {
        return (os_file_info_t){.kind = type != FILE_TYPE_UNKNOWN ? OS_STREAM : OS_MISSING};
    }
    FILE_BASIC_INFO times = {0};
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    const uint64_t number = joined(found.nFileIndexHigh, found.nFileIndexLow);
    const FILETIME written = found.ftLastWriteTime;
    return (os_file_info_t){
        .kind = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? OS_FOLDER : OS_FILE,
        .size = joined(found.nFileSizeHigh, found.nFileSizeLow),
        .device = found.dwVolumeSerialNumber,
        .inode = number != 0 && number != UINT64_MAX ? number : number_from_name(file),
        .changed_ns = nanoseconds_of(joined(written.dwHighDateTime, written.dwLowDateTime)),
        .touched_ns = nanoseconds_of((uint64_t)times.ChangeTime.QuadPart),
    };
}

/* Opening a pipe by its name would use up the connection that its other end waits for. */
static bool is_device(const char *path) {
    wchar_t *wide = win32_path(path);
    const bool is = wide != NULL && wide[2] == L'.' && wcschr(wide, L':') == NULL;
    free(wide);
    return is;
}

os_file_info_t os_file_info(const char *path) {
    if (is_device(path)) {
        return (os_file_info_t){.kind = OS_STREAM};
    }
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) {
        return (os_file_info_t){.kind = OS_MISSING};
    }
    const os_file_info_t info = info_of(file);
    CloseHandle(file);
    return info;
}

static HANDLE handle_of(os_descriptor_t descriptor) {
    static const DWORD names[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return (size_t)descriptor < COUNT_OF(names) ? GetStdHandle(names[descriptor])
                                                : INVALID_HANDLE_VALUE;
}

os_file_info_t os_descriptor_info(os_descriptor_t descriptor) {
    return info_of(handle_of(descriptor));
}

/* Windows has no such names, but a Makefile from another system may use these. */
os_descriptor_t os_descriptor_named(arena_t *arena, const char *path) {
    (void)arena;
    if (text_equal(path, "/dev/stdout")) {
        return OS_STANDARD_OUTPUT;
    }
    return text_equal(path, "/dev/stderr") ? OS_STANDARD_ERROR : OS_NO_DESCRIPTOR;
}

bool os_is_link(const char *path) {
    wchar_t *wide = win32_path(path);
    const DWORD attributes = wide != NULL ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes != INVALID_FILE_ATTRIBUTES &&
           (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

static DWORD at_once(size_t size) {
    return size < MOST_BYTES_AT_ONCE ? (DWORD)size : MOST_BYTES_AT_ONCE;
}

static os_error_t read_some(void *source, uint8_t *bytes, size_t *size) {
    DWORD got = 0;
    const bool has_read = ReadFile(source, bytes, at_once(*size), &got, NULL);
    *size = got;
    return result_of(has_read || GetLastError() == ERROR_BROKEN_PIPE ||
                     GetLastError() == ERROR_HANDLE_EOF);
}

os_error_t win32_read(arena_t *arena, HANDLE file, size_t limit, bytes_t *contents) {
    return system_read_all(arena, read_some, file, info_of(file), limit, contents);
}

os_error_t os_read_file(arena_t *arena, const char *path, size_t limit, bytes_t *contents) {
    if (path == NULL || text_equal(path, "/dev/stdin")) {
        return win32_read(arena, handle_of(OS_STANDARD_INPUT), limit, contents);
    }
    HANDLE file = win32_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    /* An editor holds a file for itself while it saves, and --watch comes at just that time. */
    for (uint32_t i = 0; i < BUSY_WAITS && file == INVALID_HANDLE_VALUE; i++) {
        if (GetLastError() != ERROR_SHARING_VIOLATION) {
            break;
        }
        Sleep(BUSY_WAIT_MS);
        file = win32_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    }
    if (file == INVALID_HANDLE_VALUE) {
        const os_error_t error = win32_error();
        return os_file_info(path).kind == OS_FOLDER ? EISDIR : error;
    }
    const os_error_t error = win32_read(arena, file, limit, contents);
    CloseHandle(file);
    return error;
}

os_error_t os_read_pieces(const char *path, os_piece_taker_t take, void *context) {
    HANDLE file = win32_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return win32_error();
    }
    const os_error_t error = system_read_pieces(read_some, file, take, context);
    CloseHandle(file);
    return error;
}

static wchar_t *pattern_for_all_in(const char *path) {
    wchar_t *folder = win32_path(path);
    const size_t length = folder != NULL ? wcslen(folder) : 0;
    wchar_t *pattern = folder != NULL ? realloc(folder, (length + 3) * sizeof *folder) : NULL;
    if (pattern == NULL) {
        free(folder);
        return NULL;
    }
    wmemcpy(pattern + length - (pattern[length - 1] == L'\\'), L"\\*", 3);
    return pattern;
}

os_error_t system_each_name(const char *path, bool (*take)(void *context, const char *name),
                            void *context) {
    wchar_t *pattern = pattern_for_all_in(path);
    if (pattern == NULL) {
        return win32_error();
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    /* The empty root of a drive has not even a ".". */
    os_error_t error =
        result_of(search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND);
    free(pattern);
    if (search == INVALID_HANDLE_VALUE) {
        return error;
    }
    do {
        char *name = win32_narrow(entry.cFileName);
        error = name != NULL && take(context, name) ? OS_OK : ENOMEM;
        free(name);
    } while (error == OS_OK && FindNextFileW(search, &entry));
    error = error != OS_OK ? error : result_of(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return error;
}

os_error_t win32_write(HANDLE file, bytes_t contents) {
    for (size_t done = 0; done < contents.size;) {
        DWORD wrote = 0;
        if (!WriteFile(file, contents.data + done, at_once(contents.size - done), &wrote, NULL)) {
            return win32_error();
        }
        done += wrote;
    }
    return OS_OK;
}

/* A console would read bytes in its own code page. */
static os_error_t write_to_console(HANDLE console, bytes_t text) {
    const int size = (int)at_once(text.size);
    wchar_t *wide = calloc((size_t)size + 1, sizeof *wide);
    if (wide == NULL) {
        return ENOMEM;
    }
    const DWORD length =
        (DWORD)MultiByteToWideChar(CP_UTF8, 0, (const char *)text.data, size, wide, size);
    os_error_t error = OS_OK;
    for (DWORD done = 0, wrote = 0; done < length && error == OS_OK; done += wrote) {
        error = result_of(WriteConsoleW(console, wide + done, length - done, &wrote, NULL));
    }
    free(wide);
    const bytes_t rest = {text.data + size, text.size - (size_t)size};
    return error == OS_OK && rest.size != 0 ? write_to_console(console, rest) : error;
}

os_error_t os_write_descriptor(os_descriptor_t descriptor, bytes_t contents) {
    HANDLE file = handle_of(descriptor);
    DWORD mode = 0;
    return GetConsoleMode(file, &mode) ? write_to_console(file, contents)
                                       : win32_write(file, contents);
}

static os_error_t write_and_close(HANDLE file, bytes_t contents) {
    const os_error_t error = win32_write(file, contents);
    const os_error_t closing = result_of(CloseHandle(file));
    return error != OS_OK ? error : closing;
}

os_error_t os_create_file(const char *path, bytes_t contents) {
    HANDLE file = win32_open(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    if (file == INVALID_HANDLE_VALUE) {
        return win32_error();
    }
    const os_error_t error = write_and_close(file, contents);
    if (error != OS_OK) {
        os_remove(path);
    }
    return error;
}

os_error_t os_write_stream(const char *path, bytes_t contents) {
    HANDLE file = win32_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    return file == INVALID_HANDLE_VALUE ? win32_error() : write_and_close(file, contents);
}

os_error_t os_create_folder(const char *path) {
    wchar_t *wide = win32_path(path);
    const os_error_t error = result_of(wide != NULL && CreateDirectoryW(wide, NULL));
    free(wide);
    return error;
}

os_error_t os_create_temporary_folder(arena_t *arena, const char **path) {
    os_error_t error = EEXIST;
    for (uint32_t attempt = 0; attempt < MOST_TEMPORARY_NAMES && error == EEXIST; attempt++) {
        *path = win32_temporary_path(arena, attempt);
        error = os_create_folder(*path);
    }
    return error;
}

static os_error_t with_both(const char *from, const char *to,
                            os_error_t (*work)(const wchar_t *from, const wchar_t *to)) {
    wchar_t *wide_from = win32_path(from);
    wchar_t *wide_to = wide_from != NULL ? win32_path(to) : NULL;
    const os_error_t error = wide_to != NULL ? work(wide_from, wide_to) : win32_error();
    free(wide_to);
    free(wide_from);
    return error;
}

/* Not a link, which could not be removed again while another program had the file open. */
static os_error_t copy(const wchar_t *from, const wchar_t *to) {
    const os_error_t error = result_of(CopyFileW(from, to, TRUE));
    if (error == OS_OK) {
        SetFileAttributesW(to, FILE_ATTRIBUTE_NORMAL); /* nor could one that is read-only */
    }
    return error;
}

os_error_t os_duplicate(const char *path, const char *second_name) {
    return with_both(path, second_name, copy);
}

/* Windows replaces no file that is open, and a virus scanner opens each new one for a moment. */
static os_error_t move(const wchar_t *from, const wchar_t *to) {
    for (uint32_t waits = 0; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING); waits++) {
        const os_error_t error = win32_error();
        const DWORD barriers = FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY;
        const DWORD attributes = GetFileAttributesW(to); /* with every bit, if it is missing */
        if (error != OS_IN_USE && (error != EACCES || (attributes & barriers) != 0)) {
            return error;
        }
        if (waits == BUSY_WAITS) {
            return OS_IN_USE;
        }
        Sleep(BUSY_WAIT_MS);
    }
    return OS_OK;
}

os_error_t os_rename(const char *from, const char *to) {
    return with_both(from, to, move);
}

void os_touch(const char *path) {
    HANDLE file = win32_open(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0);
    if (file != INVALID_HANDLE_VALUE) {
        FILETIME now;
        GetSystemTimePreciseAsFileTime(&now);
        SetFileTime(file, NULL, NULL, &now);
        CloseHandle(file);
    }
}

void os_remove(const char *path) {
    wchar_t *wide = win32_path(path);
    if (wide != NULL && !DeleteFileW(wide)) {
        RemoveDirectoryW(wide);
    }
    free(wide);
}
