/* What is written alike for every system. MinGW has these POSIX headers too. */
#include "system.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

bool wu_file_readable(const char *path) { return access(path, R_OK) == 0; }

bool wu_file_truncate(FILE *file, uint64_t size) {
    return ftruncate(fileno(file), (off_t)size) == 0 && fseeko(file, (off_t)size, SEEK_SET) == 0;
}

void wu_folders_make(const char *path) {
    char folder[WU_PATH_SIZE];
    for (const char *slash = strpbrk(path, "/\\"); slash; slash = strpbrk(slash + 1, "/\\")) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (*slash == '/' || WU_BACKSLASH_SEPARATES) wu_system_make_folder(folder);
    }
}

bool wu_folder_list(const char *folder, WuFolderVisitor *visit, void *user) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (const struct dirent *item; visit && (item = readdir(listing));) {
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0) visit(user, item->d_name);
    }
    closedir(listing);
    return true;
}

uint32_t wu_process_id(void) { return (uint32_t)getpid(); }

bool wu_user_folder(const char *program, char folder[WU_PATH_SIZE]) {
    const char *end = "", *start = wu_system_data_folder(&end);
    if (!start || !wu_path_fits(snprintf(folder, WU_PATH_SIZE, "%s%s/%s/", start, end, program))) return false;
    wu_folders_make(folder);
    folder[strlen(folder) - 1] = 0;
    WuFileStatus status;
    return wu_file_status(folder, &status) && status.is_folder;
}
