#include "base/os/windows/win32.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"

enum {
    STREAM_COUNT = 3,
    LONGEST_PATH = 32768
};

const char *os_own_path(arena_t *arena) {
    wchar_t *wide = arena_alloc(arena, LONGEST_PATH, sizeof *wide);
    const DWORD length = GetModuleFileNameW(NULL, wide, LONGEST_PATH);
    const char *path = length != 0 ? win32_keep(arena, win32_narrow(wide)) : NULL;
    return path != NULL ? os_real_path(arena, path) : NULL;
}

const char *os_find_program(arena_t *arena, const char *folder, const char *name) {
    const char *path = text_format(arena, "%s.exe", path_join(arena, folder, name));
    return os_file_info(path).kind == OS_FILE ? path : NULL;
}

/* A program is given one line, which its C library splits. Backslashes count double there only
 * before a quotation mark. */
static void add_argument(buffer_t *line, const char *argument) {
    buffer_add_text(line, line->size != 0 ? " \"" : "\"");
    size_t backslashes = 0;
    for (const char *at = argument; *at != '\0'; at++) {
        if (*at == '"') {
            memset(buffer_extend(line, backslashes + 1), '\\', backslashes + 1);
        }
        buffer_add(line, at, 1);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    memset(buffer_extend(line, backslashes), '\\', backslashes);
    buffer_add_u8(line, '"');
}

static bool rewind_file(HANDLE file) {
    return SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = 0}, NULL, FILE_BEGIN);
}

/* Gone once it is closed. Unlike a pipe it never fills, so neither side can stall the other. */
static os_error_t open_scratch(const char *path, bytes_t contents, HANDLE *file) {
    *file = win32_open(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    const os_error_t error =
        *file != INVALID_HANDLE_VALUE ? win32_write(*file, contents) : win32_error();
    if (error != OS_OK) {
        return error;
    }
    return rewind_file(*file) &&
                   SetHandleInformation(*file, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
               ? OS_OK
               : win32_error();
}

static os_error_t run_with(const char *program, const char *line, HANDLE files[STREAM_COUNT],
                           uint32_t *status) {
    wchar_t *wide_program = win32_wide(program);
    wchar_t *wide_line = wide_program != NULL ? win32_wide(line) : NULL;
    STARTUPINFOW start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = files[OS_STANDARD_INPUT],
        .hStdOutput = files[OS_STANDARD_OUTPUT],
        .hStdError = files[OS_STANDARD_ERROR],
    };
    PROCESS_INFORMATION child = {0};
    const bool started = wide_line != NULL && CreateProcessW(wide_program, wide_line, NULL, NULL,
                                                             TRUE, 0, NULL, NULL, &start, &child);
    os_error_t error = started ? OS_OK : win32_error();
    free(wide_line);
    free(wide_program);
    if (started) {
        DWORD code = 0;
        WaitForSingleObject(child.hProcess, INFINITE);
        error = GetExitCodeProcess(child.hProcess, &code) ? OS_OK : win32_error();
        *status = code;
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    return error;
}

static os_error_t read_back(arena_t *arena, HANDLE file, bytes_t *contents) {
    return rewind_file(file) ? win32_read(arena, file, SIZE_MAX / 2, contents) : win32_error();
}

os_error_t os_run(arena_t *arena, const text_list_t *arguments, const char *variable, bytes_t input,
                  os_ending_t *ending) {
    *ending = (os_ending_t){0, buffer_bytes(&(buffer_t){0}), buffer_bytes(&(buffer_t){0})};
    const char *program = arguments->items[0];
    /* Windows would hand a batch file to cmd.exe, which reads quotation marks in another way. */
    if (!path_has_extension(program, ".exe")) {
        return os_file_info(program).kind == OS_MISSING ? ENOENT : ENOEXEC;
    }
    /* Children inherit it, and os_environment() reads a copy that does not change. */
    const char *value = variable != NULL ? strchr(variable, '=') : NULL;
    if (value != NULL) {
        SetEnvironmentVariableA(arena_copy(arena, variable, (size_t)(value - variable)), value + 1);
    }
    buffer_t line = {.arena = arena};
    for (size_t i = 0; i < arguments->count; i++) {
        add_argument(&line, arguments->items[i]);
    }
    const char *paths[STREAM_COUNT];
    for (uint32_t i = 0; i < STREAM_COUNT; i++) {
        paths[i] = win32_temporary_path(arena, i);
    }
    HANDLE files[STREAM_COUNT] = {INVALID_HANDLE_VALUE, INVALID_HANDLE_VALUE, INVALID_HANDLE_VALUE};
    os_error_t error = OS_OK;
    for (size_t i = 0; i < STREAM_COUNT && error == OS_OK; i++) {
        error = open_scratch(paths[i], i == OS_STANDARD_INPUT ? input : (bytes_t){0}, &files[i]);
    }
    error = error != OS_OK ? error : run_with(program, buffer_text(&line), files, &ending->status);
    error = error != OS_OK ? error : read_back(arena, files[OS_STANDARD_OUTPUT], &ending->output);
    error = error != OS_OK ? error : read_back(arena, files[OS_STANDARD_ERROR], &ending->messages);
    for (size_t i = 0; i < STREAM_COUNT && files[i] != INVALID_HANDLE_VALUE; i++) {
        CloseHandle(files[i]);
    }
    return error;
}
