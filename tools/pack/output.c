/* The output is made beside its place and moved there whole, so a failed run leaves the last one. */
#include "state.h"
#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WU_MAX_PACKED_BYTES (1024 * WU_MEGABYTE)
/* Only a folder that has this file is ever replaced. */
#define MARK_FILE "packed.txt"
static const char mark[] = "windup-pack made this folder, and replaces all of it at each run.\n";

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static bool remove_folder(const char *folder) {
    return nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}

static bool is_empty(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return errno == ENOENT;
    int count = 0;
    while (readdir(listing)) count++;
    closedir(listing);
    return count <= 2;
}

static bool is_marked(const char *folder) {
    char path[WU_PATH_SIZE];
    WuBytes text = {0};
    bool marked = wu_path_join(path, folder, "/" MARK_FILE, NULL) &&
                  wu_file_read(path, sizeof mark, &text, NULL) && strcmp(text.data, mark) == 0;
    wu_bytes_free(&text);
    return marked;
}

static bool is_within(const char *inner, const char *outer) {
    char *real_inner = inner ? realpath(inner, NULL) : NULL, *real_outer = outer ? realpath(outer, NULL) : NULL;
    size_t length = real_outer ? strlen(real_outer) : 0;
    bool within = real_inner && real_outer && strncmp(real_inner, real_outer, length) == 0 &&
                  (!real_inner[length] || real_inner[length] == '/');
    free(real_inner);
    free(real_outer);
    return within;
}

static int output_length(const Packer *packer) {
    size_t length = strlen(packer->order->output);
    while (length > 1 && packer->order->output[length - 1] == '/') length--;
    return (int)length;
}

bool begin_output(Packer *packer) {
    const PackOrder *order = packer->order;
    if (is_within(order->assets, order->output) || is_within(order->built, order->output))
        return fault(packer, "%s: the output can't hold the assets", order->output);
    if (!is_empty(order->output) && !is_marked(order->output))
        return fault(packer, "%s is there already, and windup-pack didn't make it", order->output);
    if (snprintf(packer->draft, WU_PATH_SIZE, "%.*s.new-%ld", output_length(packer), order->output,
                 (long)getpid()) >= WU_PATH_SIZE)
        return fault(packer, "%s: the path is too long", order->output);
    write_output(packer, KIND_OTHER, MARK_FILE, "", mark, sizeof mark - 1);
    if (is_within(packer->draft, order->assets) || is_within(packer->draft, order->built))
        fault(packer, "%s: the output can't be among the assets", order->output);
    if (packer->fault_count) remove_folder(packer->draft);
    return !packer->fault_count;
}

void write_output(Packer *packer, FileKind kind, const char *name, const char *ending, const char *data,
                  size_t size) {
    char path[3 * WU_PATH_SIZE];
    WuProblem problem;
    snprintf(path, sizeof path, "%s/%s%s", packer->draft, name, ending);
    if (!wu_file_write(path, data, size, &problem)) fault(packer, "%s", problem.text);
    packer->bytes_written[kind] += size;
}

void copy_to_output(Packer *packer, const File *file) {
    WuBytes bytes;
    WuProblem problem;
    if (!wu_file_read(file->path, WU_MAX_PACKED_BYTES, &bytes, &problem)) fault(packer, "%s", problem.text);
    else write_output(packer, file->kind, file->name, "", bytes.data, bytes.size);
    wu_bytes_free(&bytes);
}

void end_output(Packer *packer) {
    char output[WU_PATH_SIZE];
    snprintf(output, sizeof output, "%.*s", output_length(packer), packer->order->output);
    if (!packer->fault_count && (!remove_folder(output) || rename(packer->draft, output) != 0))
        fault(packer, "%s can't be replaced: %s", output, strerror(errno));
    if (packer->fault_count) remove_folder(packer->draft);
}
