/* Windows. A shipped program's manifest makes UTF-8 its code page, so the calls that take a char * understand
 * every path, here and in a game's own fopen. */
#include "system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <io.h>
#include <process.h>
#include <shlobj.h>
#include <stdlib.h>
#include <string.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Sets errno from the system's last error. */
static bool failed(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: errno = ENOENT; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    case ERROR_NOT_ENOUGH_MEMORY: errno = ENOMEM; break;
    default: errno = EIO; break;
    }
    return false;
}

static uint64_t join_halves(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

static WuFileStatus status_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
        return (WuFileStatus){0};
    bool is_folder = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (WuFileStatus){
        !is_folder, is_folder, join_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
        join_halves(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime),
        join_halves(facts.nFileIndexHigh, facts.nFileIndexLow)};
}

/* The last flag lets a folder be opened too. */
static HANDLE open_existing(const char *path, DWORD access) {
    return CreateFileA(path, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

bool wu_file_status(const char *path, WuFileStatus *status) {
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) return failed();
    *status = status_of(file);
    CloseHandle(file);
    return true;
}

FILE *wu_file_open(const char *path, WuFileStatus *status) {
    HANDLE file = open_existing(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) {
        failed();
        return NULL;
    }
    *status = status_of(file);
    int number = _open_osfhandle((intptr_t)file, 0);
    FILE *stream = number < 0 ? NULL : _fdopen(number, "rb");
    if (number < 0) CloseHandle(file);
    else if (!stream) _close(number);
    return stream;
}

bool wu_file_store(const char *path, const char *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool whole = fwrite(data, 1, size, file) == size && fflush(file) == 0 && _commit(_fileno(file)) == 0;
    return fclose(file) == 0 && whole;
}

bool wu_file_rename(const char *from, const char *to) {
    /* A virus scanner or an indexer holds each new file open for a moment. */
    enum { TRIES = 20, PAUSE_MILLISECONDS = 10 };
    for (int tries = 1; !MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); tries++) {
        if (!failed() && (errno != EACCES || tries == TRIES)) return false;
        Sleep(PAUSE_MILLISECONDS);
    }
    return true;
}

bool wu_file_remove(const char *path) {
    return remove(path) == 0 || (errno == EACCES && RemoveDirectoryA(path));
}

void wu_system_make_folder(const char *folder) { CreateDirectoryA(folder, NULL); }

static void turn_slashes(char *path) {
    while ((path = strchr(path, '\\'))) *path = '/';
}

bool wu_folder_make_temporary(const char *name, char folder[WU_PATH_SIZE]) {
    char parent[WU_PATH_SIZE];
    if (!GetTempPathA(sizeof parent, parent)) return failed();
    turn_slashes(parent);
    for (uint32_t number = wu_process_id();; number++) {
        if (!wu_path_fits(snprintf(folder, WU_PATH_SIZE, "%s%s-%u", parent, name, number))) return false;
        if (CreateDirectoryA(folder, NULL)) return true;
        if (GetLastError() != ERROR_ALREADY_EXISTS) return failed();
    }
}

void wu_path_resolve(char path[WU_PATH_SIZE]) {
    char full[WU_PATH_SIZE];
    if (_fullpath(full, path, sizeof full)) memcpy(path, full, strlen(full) + 1);
    turn_slashes(path);
}

WuFileLock *wu_file_lock(const char *path) {
    HANDLE file = CreateFileA(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL, OPEN_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        failed();
        return NULL;
    }
    /* A file system that has no locks is used without them. */
    LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
    return file;
}

void wu_file_unlock(WuFileLock *lock) {
    if (!lock) return;
    UnlockFileEx(lock, 0, 1, 0, &(OVERLAPPED){0});
    CloseHandle(lock);
}

WuErrorText wu_error_text(int error) {
    WuErrorText cause = {""};
    strerror_s(cause.text, sizeof cause.text, error);
    return cause;
}

/* Each of the system's types is one pointer, and zero at first. */
void wu_lock(WuLock *lock) { AcquireSRWLockExclusive((SRWLOCK *)lock); }
void wu_unlock(WuLock *lock) { ReleaseSRWLockExclusive((SRWLOCK *)lock); }
void wu_signal_send(WuSignal *signal) { WakeAllConditionVariable((CONDITION_VARIABLE *)signal); }
void wu_signal_wait(WuSignal *signal, WuLock *lock) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)signal, (SRWLOCK *)lock, INFINITE, 0);
}

struct WuThread {
    HANDLE system;
    WuThreadBody *body;
    void *user;
};

static unsigned __stdcall enter_thread(void *started) {
    const WuThread *thread = started;
    thread->body(thread->user);
    return 0;
}

WuThread *wu_thread_start(WuThreadBody *body, void *user) {
    WuThread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (WuThread){.body = body, .user = user};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): libc gives the handle as a number */
    thread->system = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    if (thread->system) return thread;
    free(thread);
    return NULL;
}

void wu_thread_join(WuThread *thread) {
    if (!thread) return;
    WaitForSingleObject(thread->system, INFINITE);
    CloseHandle(thread->system);
    free(thread);
}

uint32_t wu_core_count(void) {
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

double wu_clock_milliseconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart * 1e3 / (double)rate.QuadPart;
}

void wu_sleep_milliseconds(double milliseconds) { Sleep(milliseconds > 0 ? (DWORD)milliseconds : 0); }

bool wu_program_path(char path[WU_PATH_SIZE]) {
    DWORD length = GetModuleFileNameA(NULL, path, WU_PATH_SIZE);
    if (!length) return failed();
    if (!wu_path_fits((int)length)) return false;
    turn_slashes(path);
    return true;
}

/* Windows hands a program one line, which its libc takes apart: backslashes count double before a quote. */
static char *add_quoted(char *line, const char *argument) {
    size_t backslashes = 0;
    *line++ = '"';
    for (;; argument++) {
        if (*argument == '"' || !*argument) {
            backslashes += *argument == '"';
            while (backslashes--) *line++ = '\\';
        }
        if (!*argument) break;
        backslashes = *argument == '\\' ? backslashes + 1 : 0;
        *line++ = *argument;
    }
    *line++ = '"';
    *line++ = ' ';
    return line;
}

/* The process's handle, or NULL. */
static HANDLE start_program(char *const *arguments, STARTUPINFOA start) {
    size_t size = 1;
    for (char *const *each = arguments; *each; each++) size += 2 * strlen(*each) + 3;
    char *line = calloc(size, 1), *end = line;
    if (!line) return NULL;
    for (char *const *each = arguments; *each; each++) end = add_quoted(end, *each);
    start.cb = sizeof start;
    PROCESS_INFORMATION started = {0};
    bool shares_handles = start.dwFlags & STARTF_USESTDHANDLES;
    if (CreateProcessA(arguments[0], line, NULL, NULL, shares_handles, 0, NULL, NULL, &start, &started))
        CloseHandle(started.hThread);
    else failed();
    free(line);
    return started.hProcess;
}

/* A running program's file can't be written, but it can be renamed. One that still runs holds its old name. */
void wu_program_let_go(void) {
    enum { MOST_RUNNING = 8 };
    char path[WU_PATH_SIZE], aside[WU_PATH_SIZE];
    for (int number = 1; number <= MOST_RUNNING && wu_program_path(path); number++) {
        if (!wu_path_fits(snprintf(aside, sizeof aside, "%s.running-%d", path, number))) return;
        if (!MoveFileExA(path, aside, MOVEFILE_REPLACE_EXISTING)) continue;
        if (!CopyFileA(aside, path, TRUE)) MoveFileA(aside, path);
        return;
    }
}

void wu_program_restart(char *const *arguments) {
    fflush(NULL);
    if (start_program(arguments, (STARTUPINFOA){0})) _exit(0);
}

WuChild *wu_child_start(char *const *arguments, const char *output) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE file = CreateFileA(output, GENERIC_WRITE, SHARE_ALL, &inherited, CREATE_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        failed();
        return NULL;
    }
    /* The child inherits this, and so opens no message box if it crashes. */
    UINT mode = SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    HANDLE process = start_program(
        arguments, (STARTUPINFOA){.dwFlags = STARTF_USESTDHANDLES, .hStdOutput = file, .hStdError = file});
    SetErrorMode(mode);
    CloseHandle(file);
    return process;
}

bool wu_child_has_ended(WuChild *child, int *status) {
    DWORD code = 1;
    if (WaitForSingleObject(child, 0) == WAIT_TIMEOUT) return false;
    GetExitCodeProcess(child, &code);
    *status = (int)code;
    return true;
}

const char *wu_crash_name(int status) {
    switch ((DWORD)status) {
    case EXCEPTION_ACCESS_VIOLATION: return "Access violation";
    case EXCEPTION_STACK_OVERFLOW: return "Stack overflow";
    case EXCEPTION_INT_DIVIDE_BY_ZERO: return "Division by zero";
    default: return "Unhandled exception";
    }
}

void wu_child_end(WuChild *child) {
    if (!child) return;
    if (TerminateProcess(child, 1)) WaitForSingleObject(child, INFINITE);
    CloseHandle(child);
}

const char *wu_system_data_folder(const char **end) {
    static char folder[4 * MAX_PATH];
    wchar_t wide[MAX_PATH];
    *end = "";
    if (SHGetFolderPathW(NULL, CSIDL_APPDATA | CSIDL_FLAG_CREATE, NULL, 0, wide) != S_OK) return NULL;
    if (!WideCharToMultiByte(CP_ACP, 0, wide, -1, folder, sizeof folder, NULL, NULL)) return NULL;
    turn_slashes(folder);
    return folder;
}
#endif
