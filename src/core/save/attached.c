/* Structs from outside the world that go with a save. Each has a section of its own, with its own legend. */
#include "save/transfer.h"

#define ATTACHED "attached"

static bool code_attached(WuCoding coding, WuWorld *world, WuSave *save, const WuType *type, void *data) {
    WuTransfer transfer;
    bool opened = wu_transfer_open(&transfer, world, save, NULL);
    WuCoder outer = wu_coder(coding, world, &transfer, &save->root);
    WuSavePart *all = wu_code_part(&outer, &save->root, ATTACHED, WU_PART_SECTION);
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

bool wu_save_attach(WuWorld *world, WuSave *save, const WuType *type, const void *data) {
    return !wu_save_find_part(wu_save_find_part(&save->root, ATTACHED), type->name) &&
           code_attached(WU_SAVING, world, save, type, (void *)data);
}

bool wu_save_read_attached(WuWorld *world, WuSave *save, const WuType *type, void *data) {
    void *loaded = wu_save_allocate(save, 1, type->size);
    if (!loaded || !code_attached(WU_LOADING, world, save, type, loaded)) return false;
    memcpy(data, loaded, type->size);
    return true;
}

const WuType *wu_save_attached_type(const WuSave *save, uint32_t index) {
    const WuSavePart *all = wu_save_find_part(&save->root, ATTACHED);
    for (const WuSavePart *part = all ? all->first : NULL; part; part = part->next) {
        const WuName *name = wu_name_of_type(part->name);
        if (name && index-- == 0) return name->descriptor;
    }
    return NULL;
}
