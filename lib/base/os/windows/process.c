#include "base/os/windows/win32.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The process's own state, which Windows gives a handler and a getter no other way to reach. */
static SRWLOCK uninterrupted = SRWLOCK_INIT;
static char **environment;

/* cmd.exe and PowerShell leave `*.png` to the program. This has the C library expand it. */
int _dowildcard = -1; /* NOLINT: the name is the library's */

/* For the life of the process. NULL if memory runs out. */
static char **narrow_all(wchar_t **texts) {
    size_t count = 0;
    while (texts != NULL && texts[count] != NULL) {
        count++;
    }
    char **narrow = calloc(count + 1, sizeof *narrow);
    for (size_t i = 0; i < count && narrow != NULL; i++) {
        narrow[i] = win32_narrow(texts[i]);
        if (narrow[i] == NULL) {
            while (i > 0) {
                free(narrow[--i]);
            }
            free(narrow);
            return NULL;
        }
    }
    return narrow;
}

int main(int argc, char **argv);
int wmain(int argc, wchar_t **argv, wchar_t **variables);

/* With -municode the program starts here, where no letter has been lost to a code page. */
int wmain(int argc, wchar_t **argv, wchar_t **variables) {
    environment = narrow_all(variables);
    char **arguments = environment != NULL ? narrow_all(argv) : NULL;
    if (arguments == NULL) {
        (void)fputs("error: out of memory; nothing was written\n", stderr);
        return EXIT_FAILURE;
    }
    return main(argc, arguments);
}

/* Runs on a thread of its own, and the process ends when it returns. */
static BOOL WINAPI wait_for_work(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&uninterrupted);
    ReleaseSRWLockExclusive(&uninterrupted);
    return FALSE;
}

void os_uninterrupted(void (*work)(void *context), void *context) {
    SetConsoleCtrlHandler(wait_for_work, TRUE);
    AcquireSRWLockExclusive(&uninterrupted);
    work(context);
    ReleaseSRWLockExclusive(&uninterrupted);
    SetConsoleCtrlHandler(wait_for_work, FALSE);
}

uint32_t os_processor_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed != 0 ? (uint32_t)__builtin_popcountll(allowed) : 1;
}

uint32_t os_process_id(void) {
    return GetCurrentProcessId();
}

/* A console follows escape sequences once it is asked to. */
bool os_stderr_is_terminal(void) {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

const char *os_environment(const char *name) {
    const size_t length = strlen(name);
    for (char **variable = environment; *variable != NULL; variable++) {
        if (_strnicmp(*variable, name, length) == 0 && (*variable)[length] == '=') {
            return (*variable)[length + 1] != '\0' ? *variable + length + 1 : NULL;
        }
    }
    return NULL;
}

uint64_t os_milliseconds(void) {
    return GetTickCount64();
}

void os_sleep(uint32_t milliseconds) {
    Sleep(milliseconds);
}
