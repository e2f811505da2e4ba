#include "launch.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

static void take_frame(void *started) {
    const WuFrames *frames = started;
    if (frames->frame(frames->user)) return;
    emscripten_cancel_main_loop();
    emscripten_force_exit(frames->finish(frames->user));
}

int wu_frames_run(WuFrames frames) {
    emscripten_set_main_loop_arg(take_frame, &frames, 0, true);
    return 0;
}
#else
int wu_frames_run(WuFrames frames) {
    while (frames.frame(frames.user)) continue;
    return frames.finish(frames.user);
}
#endif

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "process.h"
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Set once stderr goes to the log. */
static char log_path[WU_PATH_SIZE + 16];
static const char *box_title;

void wu_messages_show_failure(const char *cause) {
    if (!log_path[0]) return;
    char text[3 * WU_PATH_SIZE];
    snprintf(text, sizeof text, "%s\n\nThere is a log in\n%s", cause, log_path);
    fflush(stderr);
    MessageBoxA(NULL, text, box_title, MB_OK | MB_ICONERROR | MB_TASKMODAL | MB_TOPMOST | MB_SETFOREGROUND);
}

/* As a file and an offset, which addr2line can look up whatever address the file was loaded at. */
static void log_place(const void *address) {
    HMODULE module = NULL;
    char path[MAX_PATH] = "?";
    DWORD how = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    if (GetModuleHandleExA(how, address, &module)) GetModuleFileNameA(module, path, sizeof path);
    const char *slash = strrchr(path, '\\');
    fprintf(stderr, "  at %s+0x%" PRIxPTR "\n", slash ? slash + 1 : path,
            (uintptr_t)address - (uintptr_t)module);
}

/* `place` is where it happened, if that is known. What was called since is left out. */
static void end_after_crash(UINT status, const void *place) {
    void *callers[32];
    USHORT count = CaptureStackBackTrace(0, 32, callers, NULL), first = 0;
    while (place && first < count && callers[first] != place) first++;
    if (place) log_place(place);
    for (int i = first < count ? first + 1 : 0; i < count && callers[i]; i++) log_place(callers[i]);
    fflush(stderr);
    /* The box pumps the game's window's messages, and the game is in no state to take them. */
    HWND window = GetActiveWindow();
    if (window) SetWindowLongPtrA(window, GWLP_WNDPROC, (LONG_PTR)DefWindowProcA);
    ClipCursor(NULL);
    wu_messages_show_failure("The game has crashed.");
    TerminateProcess(GetCurrentProcess(), status);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *crash) {
    fprintf(stderr, "crashed with exception 0x%08lX\n", crash->ExceptionRecord->ExceptionCode);
    end_after_crash(crash->ExceptionRecord->ExceptionCode, crash->ExceptionRecord->ExceptionAddress);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number) {
    (void)number;
    fputs("crashed in abort()\n", stderr);
    end_after_crash(3, NULL);
}

/* A stream that was sent to a file or a pipe stays there. */
static void join_console(FILE *stream, bool redirected) {
    if (!redirected) freopen("CONOUT$", "w", stream);
}

static void open_log(const char *program) {
    char folder[WU_PATH_SIZE];
    if (!wu_user_folder(program, folder) && !GetTempPathA(sizeof folder, folder)) return;
    snprintf(log_path, sizeof log_path, "%s/log.txt", folder);
    for (char *slash; (slash = strchr(log_path, '/'));) *slash = '\\';
    if (freopen(log_path, "w", stderr)) setvbuf(stderr, NULL, _IONBF, 0);
}

void wu_messages_open(const char *program, const char *title, bool watched) {
    bool has_output = GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
    bool has_errors = GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
    box_title = title;
    if (GetConsoleWindow() || AttachConsole(ATTACH_PARENT_PROCESS)) {
        join_console(stdout, has_output);
        join_console(stderr, has_errors);
    } else if (watched) {
        open_log(program);
    }
    /* Room for the handler, after a stack overflow. */
    SetThreadStackGuarantee(&(ULONG){64 << 10});
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
}
#else
void wu_messages_open(const char *program, const char *title, bool watched) {
    (void)program, (void)title, (void)watched;
}
void wu_messages_show_failure(const char *cause) { (void)cause; }
#endif
