/* Structs from outside the world that go with a save. Each has a section of its own, with its own legend. */
#include "save/transfer.h"

static const char *const shelves[] = {"attached",   "attached 2", "attached 3", "attached 4",
                                      "attached 5", "attached 6", "attached 7", "attached 8"};
_Static_assert(WU_COUNT(shelves) == WU_SAVE_SHELVES, "a name for each");

static const WuSavePart *find_shelf(const WuSave *save, uint32_t shelf) {
    return shelf < WU_SAVE_SHELVES ? wu_save_find_part(&save->root, shelves[shelf]) : NULL;
}

static bool code_attached(WuCoding coding, WuWorld *world, WuSave *save, uint32_t shelf, const WuType *type,
                          void *data) {
    if (shelf >= WU_SAVE_SHELVES) return false;
    WuTransfer transfer;
    bool opened = wu_transfer_open(&transfer, world, save, NULL);
    WuCoder outer = wu_coder(coding, world, &transfer, &save->root);
    WuSavePart *all = wu_code_part(&outer, &save->root, shelves[shelf], WU_PART_SECTION);
    WuSavePart *section = wu_code_part(&outer, all, type->name, WU_PART_SECTION);
    /* Its type need not be in the registry. */
    WuName name = {.sort = WU_NAME_OF_WuData, .name = type->name, .descriptor = type, .next = transfer.listed};
    transfer.listed = &name;
    if (opened && section) {
        WuCoder coder = wu_coder(coding, world, &transfer, section);
        wu_legends_open(&coder);
        wu_code_data(&coder, type, data);
    }
    wu_transfer_close(&transfer);
    return section && !transfer.failed;
}

bool wu_save_attach(WuWorld *world, WuSave *save, uint32_t shelf, const WuType *type, const void *data) {
    return !wu_save_find_part(find_shelf(save, shelf), type->name) &&
           code_attached(WU_SAVING, world, save, shelf, type, (void *)data);
}

bool wu_save_read_attached(WuWorld *world, WuSave *save, uint32_t shelf, const WuType *type, void *data) {
    void *loaded = wu_save_allocate(save, 1, type->size);
    if (!loaded || !code_attached(WU_LOADING, world, save, shelf, type, loaded)) return false;
    memcpy(data, loaded, type->size);
    return true;
}

const WuType *wu_save_attached_type(const WuSave *save, uint32_t shelf, uint32_t index) {
    const WuSavePart *all = find_shelf(save, shelf);
    for (const WuSavePart *part = all ? all->first : NULL; part; part = part->next) {
        const WuName *name = wu_name_of_type(part->name);
        if (name && index-- == 0) return name->descriptor;
    }
    return NULL;
}
