/* Imports a model, and writes down what came of it as model/packed.h describes. */
#include "model/packed.h"
#include "render/model.h"
#include "state.h"
#include <string.h>

void convert_model(Packer *packer, File *file) {
    WuProblem problem;
    WuModel *model = wu_import_model(file->path, &problem);
    if (!model) {
        fault(packer, "%s", problem.text);
        return;
    }
    FILE *out = open_memstream(&file->packed.data, &file->packed.size);
    need_memory(out);
    bool written = wu_packed_write(model, out);
    need_memory(fclose(out) == 0);
    if (!written) fault(packer, "%s can't be packed: %s", file->path, model->cause.text);
    if (model->left_out[0])
        fprintf(packer->order->faults, "warning: %s is drawn without %s\n", file->path, model->left_out);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const char *extras = model->nodes.items[i].extras;
        add_characters(packer, extras);
        file->is_scene |=
            strstr(extras, "\"kind\"") || strstr(extras, "\"asset\"") || strstr(extras, "\"scene\"");
    }
    /* These include images, such as normal maps, that are never drawn. */
    for (uint32_t i = 1; i < model->files.count; i++) {
        File *part = file_at(packer, model->files.items[i]);
        if (part) part->in_a_model = true;
    }
    wu_model_release(model);
}

void pack_model(Packer *packer, const File *file) {
    write_output(packer, KIND_MODEL, file->name, WU_PACKED_ENDING, file->packed.data, file->packed.size);
    /* It may have grown past a limit, which is better found now than in a player's hands. */
    char path[3 * WU_PATH_SIZE];
    WuProblem problem;
    snprintf(path, sizeof path, "%s/%s%s", packer->draft, file->name, WU_PACKED_ENDING);
    WuModel *model = wu_import_model(path, &problem);
    const WuPrefab *prefab =
        model && model->surfaces.count ? wu_prefab_from_model(model, WU_MODEL_NONE, NULL, &problem) : NULL;
    if (!model || (model->surfaces.count && !prefab))
        fault(packer, "%s can't be packed: %s", file->path, problem.text);
    wu_prefab_free(prefab);
    wu_model_release(model);
}
