/* Image files to pixels. Any thread may call these. */
#ifndef WU_CONTENT_IMAGE_FILE_H
#define WU_CONTENT_IMAGE_FILE_H

#include <windup/content.h>
#include <windup/sprite.h>

#define WU_MAX_IMAGE_SIZE 4096
#define WU_MAX_IMAGE_BYTES ((size_t)128 << 20)

/* RGBA pixels for stbi_image_free, or NULL with the problem. */
uint8_t *wu_image_read(const char *path, int *width, int *height, WuProblem *problem);

/* The same as a sheet, which is zeroed on failure. */
bool wu_sheet_read(const char *path, WuSheet *sheet, WuProblem *problem);
void wu_sheet_free(WuSheet *sheet);
/* From its size and pixels. */
uint64_t wu_sheet_identity(const WuSheet *sheet);
/* The file of a form's image. False, with the nearest name, if there is none. */
bool wu_image_locate(const char *assets, const char *address, char path[WU_PATH_SIZE], WuProblem *problem);

#endif
