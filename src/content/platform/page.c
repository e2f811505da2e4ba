#include "page.h"

#if !WU_IN_PAGE
bool wu_page_from_link(void) { return false; }
void wu_page_keep(const char *path) { (void)path; }
bool wu_page_is_fullscreen(void) { return false; }
void wu_page_set_fullscreen(bool fullscreen) { (void)fullscreen; }
bool wu_page_has_pointer(void) { return false; }
bool wu_page_is_touchscreen(void) { return false; }
uint32_t wu_page_context(void) { return 1; }
void wu_page_show_field(const WuPageField *field) { (void)field; }
void wu_page_open_keyboard(void) {}

bool wu_page_next_edit(WuPageEdit *edit, char *text, size_t size) {
    (void)edit, (void)text, (void)size;
    return false;
}

bool wu_page_renderer(char *name, size_t size) {
    (void)name, (void)size;
    return false;
}
#endif
