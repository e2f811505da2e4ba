/* Layout files. Safe to call from any thread. */
#ifndef WU_CONTENT_LAYOUT_H
#define WU_CONTENT_LAYOUT_H

#include <windup/layout.h>
#include <windup/log.h>

/* NULL, with the file, line and cause, if it or its theme is missing or malformed. */
WuLayout *wu_layout_read(const char *path, WuProblem *problem);
void wu_layout_free(WuLayout *layout);
/* The theme file that was read with it, or NULL. When that is saved, read the layout again. */
const char *wu_layout_theme(const WuLayout *layout);

#endif
