#include "strings_table.h"

#include "csv.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define WU_MAX_LANGUAGES 64
#define WU_LANGUAGE_CODE_SIZE 16
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct Entry {
    const char *key;
    uint32_t row;
} Entry;

typedef struct Code {
    char text[WU_LANGUAGE_CODE_SIZE];
} Code;

typedef struct Reader {
    WuCsv csv;
    uint32_t key_column;
    uint32_t columns[WU_MAX_LANGUAGES], language_count;
    Code codes[WU_MAX_LANGUAGES];
    Entry *entries;
    uint32_t entry_count;
    size_t text_bytes;
} Reader;

/* Two or three letters, and perhaps a script or region: ko, fil, pt-BR, zh_Hans. It may stand in brackets after
 * the language's name, as Unity writes it. "" if there is none. */
static Code code_in(const char *name) {
    static const char *const brackets[][2] = {{"(", ")"}, {"（", "）"}};
    size_t length = strlen(name);
    for (size_t i = 0; i < WU_COUNT(brackets); i++) {
        const char *open = NULL, *close = brackets[i][1];
        for (const char *at = name; (at = strstr(at, brackets[i][0])) != NULL; open = at)
            at += strlen(brackets[i][0]);
        if (!open || strlen(open) < strlen(close) || strcmp(name + length - strlen(close), close) != 0)
            continue;
        name = open;
        length = strlen(open) - strlen(close);
        break;
    }
    size_t letters = strspn(name, LETTERS);
    Code code = {""};
    if (letters < 2 || letters > 3 || length >= sizeof code.text) return code;
    if (letters == length || name[letters] == '-' || name[letters] == '_') memcpy(code.text, name, length);
    for (size_t i = strspn(code.text, LETTERS); i--;) code.text[i] |= 'a' - 'A';
    return code;
}

static bool is_for_translators(const char *name) {
    static const char *const starts[] = {"#", "_", "note", "comment", "remark", "context", "description"};
    for (size_t i = 0; i < WU_COUNT(starts); i++)
        if (strncasecmp(name, starts[i], strlen(starts[i])) == 0) return true;
    const char *last_word = strrchr(name, ' ');
    return last_word && strcasecmp(last_word, " comments") == 0;
}

/* Unity numbers its rows in a column "Id", which among bare codes is Indonesian. */
static bool is_unitys_number(const WuCsv *csv, uint32_t column) {
    bool has_named_language = false;
    for (uint32_t i = 0; column == wu_csv_column(csv, "id") && i < csv->column_count; i++) {
        const char *name = wu_csv_cell(csv, WU_CSV_HEADER, i);
        has_named_language |=
            !is_for_translators(name) && code_in(name).text[0] && strlen(code_in(name).text) < strlen(name);
    }
    return has_named_language;
}

static bool is_empty_column(const WuCsv *csv, uint32_t column) {
    for (uint32_t row = 0; row < csv->row_count; row++)
        if (wu_csv_cell(csv, row, column)[0]) return false;
    return !wu_csv_cell(csv, WU_CSV_HEADER, column)[0];
}

static bool find_languages(Reader *reader) {
    const WuCsv *csv = &reader->csv;
    reader->key_column = wu_csv_column(csv, "key");
    if (reader->key_column == WU_CSV_NO_COLUMN) reader->key_column = wu_csv_column(csv, "keys");
    for (uint32_t column = 0; column < csv->column_count; column++) {
        const char *name = wu_csv_cell(csv, WU_CSV_HEADER, column);
        if (column == reader->key_column || is_for_translators(name) || is_empty_column(csv, column) ||
            is_unitys_number(csv, column))
            continue;
        Code code = code_in(name);
        if (!code.text[0])
            return wu_csv_fail(
                csv, WU_CSV_HEADER, column,
                "a column is named \"key\", \"note\", or for a language by its code, such as \"pt-BR\"");
        if (reader->language_count == WU_MAX_LANGUAGES)
            return wu_csv_fail(csv, WU_CSV_HEADER, column, "a table holds %d languages at most",
                               WU_MAX_LANGUAGES);
        for (uint32_t i = 0; i < reader->language_count; i++)
            if (strcasecmp(reader->codes[i].text, code.text) == 0)
                return wu_csv_fail(csv, WU_CSV_HEADER, column, "two columns are for the language %s",
                                   code.text);
        /* Moving columns about in a spreadsheet mustn't change which language stands in. */
        uint32_t place = strcmp(code.text, "en") == 0 ? 0 : reader->language_count;
        for (uint32_t i = reader->language_count++; i > place; i--) {
            reader->columns[i] = reader->columns[i - 1];
            reader->codes[i] = reader->codes[i - 1];
        }
        reader->columns[place] = column;
        reader->codes[place] = code;
        reader->text_bytes += strlen(code.text) + 1;
    }
    if (!reader->language_count)
        return wu_csv_fail(csv, WU_CSV_HEADER, reader->key_column,
                           "no column for a language follows, such as \"en\"");
    return true;
}

static bool add_row(Reader *reader, uint32_t row) {
    const WuCsv *csv = &reader->csv;
    const char *key = wu_csv_cell(csv, row, reader->key_column);
    if (key[0] == '#') return true;
    size_t bytes = 0;
    for (uint32_t i = 0; i < reader->language_count; i++) {
        size_t length = strlen(wu_csv_cell(csv, row, reader->columns[i]));
        if (length >= WU_TEXT_SIZE)
            return wu_csv_fail(csv, row, reader->columns[i], "a text may have %d bytes at most",
                               WU_TEXT_SIZE - 1);
        bytes += length;
    }
    if (!key[0]) return !bytes || wu_csv_fail(csv, row, reader->key_column, "this text has no key");
    reader->entries[reader->entry_count++] = (Entry){key, row};
    reader->text_bytes += strlen(key) + 1 + bytes + reader->language_count;
    return true;
}

static int compare_entries(const void *a, const void *b) {
    const Entry *first = a, *second = b;
    int order = strcmp(first->key, second->key);
    return order ? order : (first->row > second->row) - (first->row < second->row);
}

static bool find_entries(Reader *reader) {
    const WuCsv *csv = &reader->csv;
    reader->entries = calloc(csv->row_count + 1, sizeof(Entry));
    if (!reader->entries) return wu_problem(csv->problem, "%s: out of memory", csv->path);
    for (uint32_t row = 0; row < csv->row_count; row++)
        if (!add_row(reader, row)) return false;
    qsort(reader->entries, reader->entry_count, sizeof(Entry), compare_entries);
    for (uint32_t i = 1; i < reader->entry_count; i++) {
        Entry earlier = reader->entries[i - 1], later = reader->entries[i];
        if (strcmp(earlier.key, later.key) == 0)
            return wu_csv_fail(csv, later.row, reader->key_column, "\"%s\" is also on line %u", later.key,
                               wu_csv_line(csv, earlier.row));
    }
    return true;
}

static const char *copy_text(char **end, const char *text) {
    size_t size = strlen(text) + 1;
    *end += size;
    return memcpy(*end - size, text, size);
}

/* One block: the struct, its three arrays, then the texts. */
static WuStrings *pack(const Reader *reader) {
    const WuCsv *csv = &reader->csv;
    size_t languages = reader->language_count, keys = reader->entry_count;
    size_t pointers = languages + keys + keys * languages;
    WuStrings *strings = malloc(sizeof *strings + pointers * sizeof(char *) + reader->text_bytes);
    if (!strings) {
        wu_problem(csv->problem, "%s: out of memory", csv->path);
        return NULL;
    }
    const char **next = (const char **)(strings + 1);
    char *end = (char *)(next + pointers);
    *strings = (WuStrings){next, reader->language_count, next + languages, reader->entry_count,
                           next + languages + keys};
    for (size_t i = 0; i < languages; i++) *next++ = copy_text(&end, reader->codes[i].text);
    for (size_t i = 0; i < keys; i++) *next++ = copy_text(&end, reader->entries[i].key);
    for (size_t i = 0; i < keys * languages; i++)
        *next++ = copy_text(
            &end, wu_csv_cell(csv, reader->entries[i / languages].row, reader->columns[i % languages]));
    return strings;
}

WuStrings *wu_strings_read(const char *path, WuProblem *problem) {
    static const char *const expected[] = {"key", "keys"};
    Reader reader = {0};
    bool ok = wu_csv_open(&reader.csv, path, expected, WU_COUNT(expected), problem) &&
              find_languages(&reader) && find_entries(&reader);
    WuStrings *strings = ok ? pack(&reader) : NULL;
    free(reader.entries);
    wu_csv_close(&reader.csv);
    return strings;
}

void wu_strings_free(WuStrings *strings) { free(strings); }
