/* A framebuffer that ends up in a PNG file. A window's own pixels are undefined where something covers it. */
#ifndef WU_WINDOW_SCREENSHOT_H
#define WU_WINDOW_SCREENSHOT_H

#include <windup/log.h>

typedef struct WuScreenshot {
    unsigned framebuffer, buffers[2];
    int width, height;
} WuScreenshot;

/* Drawing goes to it from here until wu_screenshot_end, which must follow even if this fails. */
bool wu_screenshot_begin(WuScreenshot *screenshot, int width, int height, WuProblem *problem);
bool wu_screenshot_save(const WuScreenshot *screenshot, const char *path, WuProblem *problem);
void wu_screenshot_end(WuScreenshot *screenshot);

#endif
