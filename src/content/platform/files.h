/* Files and folders, as far as systems differ. Paths are UTF-8, with "/" between folders. Any thread may call
 * these. Each that returns false or NULL has set errno. Most code wants the whole-file calls of file.h. */
#ifndef WU_PLATFORM_FILES_H
#define WU_PLATFORM_FILES_H

#include <stdio.h>
#include <windup/content.h>

typedef struct WuFileStatus {
    bool is_file, is_folder; /* A pipe or a device is neither. */
    uint64_t size;
    uint64_t changed;  /* In the system's own units; later is greater. */
    uint64_t identity; /* Differs once another file has taken its name. */
} WuFileStatus;

bool wu_file_status(const char *path, WuFileStatus *status);
bool wu_file_readable(const char *path);
/* Opens a file to read its bytes. It never waits, as fopen would for a named pipe. */
FILE *wu_file_open(const char *path, WuFileStatus *status);
/* Creates or empties a file, fills it, and returns once the bytes are on the disk. */
bool wu_file_store(const char *path, const char *data, size_t size);
/* Replaces `to` in one step, if it is there. The new name outlasts a power cut, or the closing of a tab. */
bool wu_file_rename(const char *from, const char *to);
/* Use this and not remove(), which a browser would forget. */
bool wu_file_remove(const char *path);
/* Cuts a flushed file down to `size` bytes, and goes on writing from there. */
bool wu_file_truncate(FILE *file, uint64_t size);

/* Makes the folders that `path` lies in. A failure shows when the file is opened. */
void wu_folders_make(const char *path);
/* Makes a new folder for temporary files, whose name starts with `name`. */
bool wu_folder_make_temporary(const char *name, char folder[WU_PATH_SIZE]);
/* Calls `visit`, which may be NULL, with each name in a folder but "." and "..", in no set order. */
typedef void WuFolderVisitor(void *user, const char *name);
bool wu_folder_list(const char *folder, WuFolderVisitor *visit, void *user);
/* Rewrites a path as an absolute one with no links, if it can. */
void wu_path_resolve(char path[WU_PATH_SIZE]);

/* A lock between programs and between threads, which the system lifts if its holder dies. `path` is a file of
 * its own, which is made if need be and left in place. This waits its turn, so hold it briefly. It gives NULL
 * where the file can't be made, as in a read-only folder; wu_file_unlock takes NULL. */
typedef struct WuFileLock WuFileLock;
WuFileLock *wu_file_lock(const char *path);
void wu_file_unlock(WuFileLock *lock);

/* What strerror says, safely on any thread. */
typedef struct WuErrorText {
    char text[128];
} WuErrorText;
WuErrorText wu_error_text(int error);

#endif
