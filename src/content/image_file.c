#include "image_file.h"

#include "catalog_files.h"
#include "digest.h"
#include "file.h"
#include <stb_image.h>
#include <stdio.h>
#include <string.h>

uint8_t *wu_image_read(const char *path, int *width, int *height, WuProblem *problem) {
    WuBytes file;
    if (!wu_file_read(path, WU_MAX_IMAGE_BYTES, &file, problem)) return NULL;
    const uint8_t *bytes = (const uint8_t *)file.data;
    uint8_t *pixels = NULL;
    if (stbi_info_from_memory(bytes, (int)file.size, width, height, NULL) &&
        (*width > WU_MAX_IMAGE_SIZE || *height > WU_MAX_IMAGE_SIZE))
        wu_problem(problem, "%s: an image may be %d pixels across at most", path, WU_MAX_IMAGE_SIZE);
    else {
        pixels = stbi_load_from_memory(bytes, (int)file.size, width, height, NULL, 4);
        if (!pixels) wu_problem(problem, "%s: the image can't be read (%s)", path, stbi_failure_reason());
    }
    wu_bytes_free(&file);
    return pixels;
}

uint64_t wu_sheet_identity(const WuSheet *sheet) {
    uint64_t digest = wu_digest_add(sheet->width, (uint64_t)sheet->height << 32);
    size_t size = (size_t)sheet->width * sheet->height * 4;
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, sheet->pixels + at, size - at < sizeof word ? size - at : sizeof word);
        digest = wu_digest_add(digest, word);
    }
    return digest + !digest;
}

bool wu_sheet_read(const char *path, WuSheet *sheet, WuProblem *problem) {
    int width = 0, height = 0;
    *sheet = (WuSheet){.pixels = wu_image_read(path, &width, &height, problem)};
    if (!sheet->pixels) return false;
    sheet->width = (uint32_t)width;
    sheet->height = (uint32_t)height;
    sheet->identity = wu_sheet_identity(sheet);
    return true;
}

void wu_sheet_free(WuSheet *sheet) {
    stbi_image_free((uint8_t *)sheet->pixels);
    *sheet = (WuSheet){0};
}

bool wu_image_locate(const char *assets, const char *address, char path[WU_PATH_SIZE], WuProblem *problem) {
    if (snprintf(path, WU_PATH_SIZE, "%s/%s.png", assets, address) < WU_PATH_SIZE && wu_file_exists(path))
        return true;
    WuShelves shelves = {0};
    char file[WU_ADDRESS_SIZE + 4];
    snprintf(shelves.folders[0].text, sizeof shelves.folders[0].text, "%s", assets);
    snprintf(file, sizeof file, "%s.png", address);
    wu_shelves_explain(&shelves, WU_ASSET_FILE, file, problem);
    if (strstr(file, ".png.png"))
        wu_problem(problem, "%s. An image's address leaves out \".png\"", problem->text);
    return false;
}
