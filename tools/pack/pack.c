#include "state.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void need_memory(bool had) {
    if (had) return;
    fputs("windup-pack: out of memory\n", stderr);
    exit(1);
}

char *copy_text(const char *text) {
    char *copy = strdup(text);
    need_memory(copy);
    return copy;
}

bool fault(Packer *packer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", packer->order->faults);
    vfprintf(packer->order->faults, format, arguments);
    fputc('\n', packer->order->faults);
    va_end(arguments);
    packer->fault_count++;
    return false;
}

bool has_ending(const char *text, const char *ending) {
    size_t length = strlen(text), tail = strlen(ending);
    return length >= tail && strcasecmp(text + length - tail, ending) == 0;
}

static void pack_file(Packer *packer, const File *file) {
    if (file->is_own) {
        copy_to_output(packer, file);
        return;
    }
    /* A model's image may be a form's too. */
    if (file->in_a_model && !(file->kind == KIND_IMAGE && is_mentioned(packer, file->address))) return;
    switch (file->kind) {
    case KIND_MODEL: pack_model(packer, file); break;
    case KIND_SOUND: pack_sound(packer, file); break;
    case KIND_FONT:
    case KIND_LEFT_OUT: break;
    default: copy_to_output(packer, file); break;
    }
}

static void summarise(const Packer *packer) {
    const size_t *bytes = packer->bytes_written;
    size_t rest = bytes[KIND_OTHER] + bytes[KIND_MAP] + bytes[KIND_JSON] + bytes[KIND_CSV] + bytes[KIND_TEXT];
    fprintf(packer->order->summary,
            "%s: images %zu KB, sounds %zu KB, models %zu KB, fonts %zu KB, the rest %zu KB\n",
            packer->order->output, (bytes[KIND_IMAGE] + 1023) / 1024, (bytes[KIND_SOUND] + 1023) / 1024,
            (bytes[KIND_MODEL] + 1023) / 1024, (bytes[KIND_FONT] + 1023) / 1024, (rest + 1023) / 1024);
}

static void free_packer(Packer *packer) {
    for (uint32_t i = 0; i < packer->files.count; i++) {
        free(packer->files.items[i].path);
        free(packer->files.items[i].address);
        wu_bytes_free(&packer->files.items[i].packed);
    }
    for (uint32_t i = 0; i < packer->mentions.count; i++) {
        free(packer->mentions.items[i].text);
        free(packer->mentions.items[i].place);
    }
    for (uint32_t i = 0; i < packer->widget_names.count; i++) free(packer->widget_names.items[i]);
    for (uint32_t i = 0; i < packer->not_assets.count; i++) free(packer->not_assets.items[i]);
    free(packer->files.items);
    free(packer->mentions.items);
    free(packer->widget_names.items);
    free(packer->not_assets.items);
    hb_set_destroy(packer->characters);
}

bool pack(const PackOrder *order) {
    Packer packer = {.order = order, .characters = hb_set_create()};
    find_files(&packer);
    if (!packer.fault_count) {
        read_sources(&packer);
        check_files(&packer);
        check_mentions(&packer);
    }
    if (!packer.fault_count && begin_output(&packer)) {
        for (uint32_t i = 0; i < packer.files.count; i++) pack_file(&packer, &packer.files.items[i]);
        pack_fonts(&packer);
        end_output(&packer);
    }
    if (!packer.fault_count) summarise(&packer);
    free_packer(&packer);
    return !packer.fault_count;
}
