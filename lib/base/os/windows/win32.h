/* What the files of this folder share. Windows names things in UTF-16, and Kiln in UTF-8. */
#ifndef BASE_OS_WINDOWS_WIN32_H
#define BASE_OS_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/os/system.h"

/* The nearest os_error_t to GetLastError(). */
os_error_t win32_error(void);

/* These three give memory for free(), or NULL with the last error set. */
wchar_t *win32_wide(const char *text);
char *win32_narrow(const wchar_t *text);

/* The absolute path in the form that has no limit of 260 characters. */
wchar_t *win32_path(const char *path);

/* Frees `text`, and returns its copy in the arena. NULL stays NULL. */
const char *win32_keep(arena_t *arena, char *text);

/* Others may still read, write, rename and remove the file. */
HANDLE win32_open(const char *path, DWORD access, DWORD disposition, DWORD flags);

/* As os_read_file() and os_write_descriptor(), from where an open file stands. */
os_error_t win32_read(arena_t *arena, HANDLE file, size_t limit, bytes_t *contents);
os_error_t win32_write(HANDLE file, bytes_t contents);

/* A path in the temporary folder, different for each `attempt`, that is unlikely to be taken. */
const char *win32_temporary_path(arena_t *arena, uint32_t attempt);

#endif
