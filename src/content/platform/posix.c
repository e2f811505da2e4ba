/* Linux, macOS (untried), and the browser, whose files are in memory and whose page keeps the player's. */
#include "system.h"

#ifndef _WIN32
#include "page.h"
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#endif

static WuFileStatus status_of(const struct stat *facts) {
    return (WuFileStatus){S_ISREG(facts->st_mode), S_ISDIR(facts->st_mode), (uint64_t)facts->st_size,
                          (uint64_t)facts->st_mtim.tv_sec * 1000000000 + (uint64_t)facts->st_mtim.tv_nsec,
                          (uint64_t)facts->st_ino};
}

bool wu_file_status(const char *path, WuFileStatus *status) {
    struct stat facts;
    if (stat(path, &facts) != 0) return false;
    *status = status_of(&facts);
    return true;
}

static void close_keeping_errno(int file) {
    int error = errno;
    close(file);
    errno = error;
}

FILE *wu_file_open(const char *path, WuFileStatus *status) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return NULL;
    struct stat facts;
    FILE *stream = fstat(file, &facts) == 0 ? fdopen(file, "rb") : NULL;
    if (stream) *status = status_of(&facts);
    else close_keeping_errno(file);
    return stream;
}

static bool write_all(int file, const char *data, size_t size) {
    while (size) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        data += written;
        size -= (size_t)written;
    }
    return true;
}

bool wu_file_store(const char *path, const char *data, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) return false;
    if (write_all(file, data, size) && fsync(file) == 0) return close(file) == 0;
    close_keeping_errno(file);
    return false;
}

#ifdef __EMSCRIPTEN__
static void make_lasting(const char *path) { wu_page_keep(path); }
#else
/* A name is part of its folder. Some file systems can't flush one, and the file is whole either way. */
static void make_lasting(const char *path) {
    const char *slash = strrchr(path, '/');
    char folder[WU_PATH_SIZE] = ".";
    if (slash) snprintf(folder, sizeof folder, "%.*s", (int)(slash - path + 1), path);
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    fsync(file);
    close(file);
}
#endif

bool wu_file_rename(const char *from, const char *to) {
    if (rename(from, to) != 0) return false;
    make_lasting(to);
    wu_page_keep(from);
    return true;
}

bool wu_file_remove(const char *path) {
    if (remove(path) != 0) return false;
    make_lasting(path);
    return true;
}

void wu_system_make_folder(const char *folder) { mkdir(folder, 0777); }

/* A variable that is empty counts as unset. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool wu_folder_make_temporary(const char *name, char folder[WU_PATH_SIZE]) {
    const char *parent = variable("TMPDIR");
    return wu_path_fits(snprintf(folder, WU_PATH_SIZE, "%s/%s-XXXXXX", parent ? parent : "/tmp", name)) &&
           mkdtemp(folder);
}

void wu_path_resolve(char path[WU_PATH_SIZE]) {
    char *real = realpath(path, NULL);
    if (real && strlen(real) < WU_PATH_SIZE) memcpy(path, real, strlen(real) + 1);
    free(real);
}

struct WuFileLock {
    int file;
};

WuFileLock *wu_file_lock(const char *path) {
    WuFileLock *lock = malloc(sizeof *lock);
    if (lock) lock->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (!lock || lock->file < 0) {
        free(lock);
        return NULL;
    }
#ifndef __EMSCRIPTEN__
    /* A file system that has no locks is used without them. */
    while (flock(lock->file, LOCK_EX) != 0 && errno == EINTR) continue;
#endif
    return lock;
}

void wu_file_unlock(WuFileLock *lock) {
    if (lock) close(lock->file);
    free(lock);
}

WuErrorText wu_error_text(int error) {
    WuErrorText cause = {""};
    strerror_r(error, cause.text, sizeof cause.text);
    return cause;
}

void wu_lock(WuLock *lock) { pthread_mutex_lock(&lock->system); }
void wu_unlock(WuLock *lock) { pthread_mutex_unlock(&lock->system); }
void wu_signal_wait(WuSignal *signal, WuLock *lock) { pthread_cond_wait(&signal->system, &lock->system); }
void wu_signal_send(WuSignal *signal) { pthread_cond_broadcast(&signal->system); }

struct WuThread {
    pthread_t system;
    WuThreadBody *body;
    void *user;
};

static void *enter_thread(void *started) {
    const WuThread *thread = started;
    thread->body(thread->user);
    return NULL;
}

WuThread *wu_thread_start(WuThreadBody *body, void *user) {
    WuThread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (WuThread){.body = body, .user = user};
    if (pthread_create(&thread->system, NULL, enter_thread, thread) == 0) return thread;
    free(thread);
    return NULL;
}

void wu_thread_join(WuThread *thread) {
    if (thread) pthread_join(thread->system, NULL);
    free(thread);
}

uint32_t wu_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

double wu_clock_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

const char *wu_crash_name(int status) { return strsignal(-status); }

/* A build gives the name to a new file, and the old one lives on without it. */
void wu_program_let_go(void) {}

#ifdef __EMSCRIPTEN__
void wu_sleep_milliseconds(double milliseconds) { (void)milliseconds; }

/* There is no such file, but the assets lie beside where it would be. */
bool wu_program_path(char path[WU_PATH_SIZE]) { return wu_path_fits(snprintf(path, WU_PATH_SIZE, "/game")); }

void wu_program_restart(char *const *arguments) {
    (void)arguments;
    errno = ENOSYS;
}

WuChild *wu_child_start(char *const *arguments, const char *output) {
    (void)arguments, (void)output;
    errno = ENOSYS;
    return NULL;
}

bool wu_child_has_ended(WuChild *child, int *status) {
    (void)child;
    *status = 1;
    return true;
}

void wu_child_end(WuChild *child) { (void)child; }

const char *wu_system_data_folder(const char **end) {
    *end = "";
    return "/profile";
}
#else
void wu_sleep_milliseconds(double milliseconds) {
    int64_t nanoseconds = milliseconds > 0 ? (int64_t)(milliseconds * 1e6) : 0;
    nanosleep(&(struct timespec){(time_t)(nanoseconds / 1000000000), (long)(nanoseconds % 1000000000)}, NULL);
}

void wu_program_restart(char *const *arguments) {
    fflush(NULL);
    execv(arguments[0], arguments);
}

struct WuChild {
    pid_t process; /* 0 once it has ended. */
};

WuChild *wu_child_start(char *const *arguments, const char *output) {
    extern char **environ;
    WuChild *child = malloc(sizeof *child);
    posix_spawn_file_actions_t actions;
    int error = child ? posix_spawn_file_actions_init(&actions) : ENOMEM;
    if (!error) {
        error = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC,
                                                 0666);
        if (!error) error = posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
        if (!error) error = posix_spawn(&child->process, arguments[0], &actions, NULL, arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    if (!error) return child;
    free(child);
    errno = error;
    return NULL;
}

bool wu_child_has_ended(WuChild *child, int *status) {
    int ending = 0;
    pid_t found = waitpid(child->process, &ending, WNOHANG);
    if (found == 0) return false;
    child->process = 0;
    *status = found < 0 ? 1 : WIFSIGNALED(ending) ? -WTERMSIG(ending) : WEXITSTATUS(ending);
    return true;
}

void wu_child_end(WuChild *child) {
    if (child && child->process && kill(child->process, SIGKILL) == 0) waitpid(child->process, NULL, 0);
    free(child);
}

#ifdef __APPLE__
bool wu_program_path(char path[WU_PATH_SIZE]) {
    if (_NSGetExecutablePath(path, &(uint32_t){WU_PATH_SIZE}) != 0) return wu_path_fits(WU_PATH_SIZE);
    wu_path_resolve(path);
    return true;
}

const char *wu_system_data_folder(const char **end) {
    *end = "/Library/Application Support";
    return variable("HOME");
}
#else
bool wu_program_path(char path[WU_PATH_SIZE]) {
    ssize_t length = readlink("/proc/self/exe", path, WU_PATH_SIZE);
    if (length < 0 || !wu_path_fits((int)length)) return false;
    path[length] = 0;
    /* Linux adds this once the file has been replaced. */
    static const char gone[] = " (deleted)";
    char *ending = (size_t)length >= sizeof gone ? path + length - (sizeof gone - 1) : path;
    if (strcmp(ending, gone) == 0) *ending = 0;
    return true;
}

const char *wu_system_data_folder(const char **end) {
    const char *chosen = variable("XDG_DATA_HOME");
    *end = chosen ? "" : "/.local/share";
    return chosen ? chosen : variable("HOME");
}
#endif
#endif
#endif
