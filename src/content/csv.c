#include "csv.h"

#include "words.h"
#include <csv.h> /* NOLINT(readability-duplicate-include): this one is libcsv's. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct WuCsvRow {
    uint32_t first_cell, cell_count, line;
} WuCsvRow;

/* One pass over the file, which fills a WuCsv with every row that isn't blank. */
typedef struct Pass {
    WuCsv *csv;
    uint32_t most_rows;
    uint32_t line, text_size, cell_count;
    WuCsvRow row;
    bool row_has_text, too_wide, out_of_memory;
} Pass;

static void take_cell(void *bytes, size_t size, void *user) {
    Pass *pass = user;
    if (pass->row.cell_count == WU_MAX_CSV_COLUMNS) {
        pass->too_wide |= size > 0;
        return;
    }
    pass->csv->cells[pass->row.first_cell + pass->row.cell_count++] = pass->text_size;
    if (size) memcpy(pass->csv->text + pass->text_size, bytes, size);
    pass->text_size += (uint32_t)size;
    pass->csv->text[pass->text_size++] = 0;
    pass->row_has_text |= size > 0;
}

static void take_row(int terminator, void *user) {
    (void)terminator;
    Pass *pass = user;
    if (pass->row_has_text) {
        pass->csv->rows[pass->csv->row_count++] = pass->row;
        pass->cell_count += pass->row.cell_count;
    }
    pass->row = (WuCsvRow){.first_cell = pass->cell_count, .line = pass->line + 1};
    pass->row_has_text = false;
}

/* A quote inside an unquoted cell, as in 5" nail, can only mean itself. One inside a quoted cell is refused,
 * since it is how a missing closing quote would swallow the rows after it. */
static bool feed_line(struct csv_parser *parser, Pass *pass, const char *line, size_t length) {
    for (size_t used = 0;;) {
        used += csv_parse(parser, line + used, length - used, take_cell, take_row, pass);
        if (used == length) return true;
        if (parser->quoted || csv_error(parser) != CSV_EPARSE) return false;
        unsigned char strict = (unsigned char)csv_get_opts(parser);
        csv_set_opts(parser, 0);
        used += csv_parse(parser, line + used, 1, take_cell, take_row, pass);
        csv_set_opts(parser, strict);
    }
}

static bool split(Pass *pass, const char *text) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)pass->csv->delimiter);
    /* libcsv grows its buffer by a fixed step, which would be slow for one enormous cell. */
    csv_set_blk_size(&parser, 128 + strlen(text) / 16);
    pass->csv->row_count = 0;
    pass->row.line = 1;
    bool sound = true;
    while (sound && *text && !pass->too_wide && pass->csv->row_count < pass->most_rows) {
        bool between_rows = pass->row.line > pass->line;
        for (; between_rows && *text == '\n'; text++) pass->row.line = ++pass->line + 1;
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        pass->line++;
        sound = feed_line(&parser, pass, text, length);
        text += length;
    }
    sound = sound && csv_fini(&parser, take_cell, take_row, pass) == 0;
    pass->out_of_memory = csv_error(&parser) == CSV_ENOMEM;
    csv_free(&parser);
    return sound;
}

static const char *cell_of(const WuCsv *csv, const WuCsvRow *row, uint32_t column) {
    return column < row->cell_count ? csv->text + csv->cells[row->first_cell + column] : "";
}

static uint32_t find_cell(const WuCsv *csv, const WuCsvRow *row, const char *name) {
    for (uint32_t column = 0; column < row->cell_count; column++)
        if (wu_same_name(cell_of(csv, row, column), name)) return column;
    return WU_CSV_NO_COLUMN;
}

/* Splits the top of the file each way, and keeps the delimiter and row that give most of the names. */
static bool find_header(WuCsv *csv, const char *text, const char *const *names, size_t name_count) {
    size_t best = 0;
    char best_delimiter = ',';
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        csv->delimiter = *delimiter;
        split(&(Pass){.csv = csv, .most_rows = WU_MAX_CSV_TITLES}, text);
        for (uint32_t row = 0; row < csv->row_count; row++) {
            size_t score = 0;
            for (size_t i = 0; i < name_count; i++)
                score += find_cell(csv, &csv->rows[row], names[i]) != WU_CSV_NO_COLUMN;
            if (score <= best) continue;
            best = score;
            best_delimiter = *delimiter;
            csv->header = row;
        }
    }
    csv->delimiter = best_delimiter;
    return best > 0;
}

static bool make_room(WuCsv *csv, const WuBytes *text) {
    size_t lines = 1, marks = 0;
    for (const char *at = text->data; *at; at++) {
        lines += *at == '\n';
        marks += *at == ',' || *at == ';' || *at == '\t';
    }
    csv->text = malloc(text->size + 2);
    csv->cells = malloc((marks + lines) * sizeof *csv->cells);
    csv->rows = calloc(lines, sizeof *csv->rows);
    return (csv->text && csv->cells && csv->rows) || wu_problem(csv->problem, "%s: out of memory", csv->path);
}

static bool read_rows(WuCsv *csv, const char *text, const char *const *names, size_t name_count) {
    bool has_header = find_header(csv, text, names, name_count);
    Pass pass = {.csv = csv, .most_rows = csv->header + WU_MAX_CSV_ROWS + 2};
    bool sound = split(&pass, text);
    unsigned line = pass.row.line;
    if (pass.out_of_memory) return wu_problem(csv->problem, "%s: out of memory", csv->path);
    if (pass.too_wide) {
        return wu_problem(csv->problem, "%s:%u:1: a row may have %d cells at most", csv->path,
                          (unsigned)pass.line, WU_MAX_CSV_COLUMNS);
    }
    if (!sound) {
        return wu_problem(csv->problem,
                          "%s:%u:%u: a quoted cell isn't closed; a quote inside one is written \"\"", csv->path,
                          line, (unsigned)pass.row.cell_count + 1);
    }
    if (!csv->row_count) return wu_problem(csv->problem, "%s:1:1: the file is empty", csv->path);
    if (!has_header) {
        return wu_problem(csv->problem, "%s:%u:1: no header row names the columns, such as \"%s\"", csv->path,
                          (unsigned)csv->rows[0].line, name_count ? names[0] : "id");
    }
    csv->row_count -= csv->header + 1;
    csv->column_count = csv->rows[csv->header].cell_count;
    return csv->row_count <= WU_MAX_CSV_ROWS ||
           wu_csv_fail(csv, WU_MAX_CSV_ROWS, WU_CSV_NO_COLUMN, "the limit is %d rows", WU_MAX_CSV_ROWS);
}

static const WuCsvRow *row_at(const WuCsv *csv, uint32_t row) {
    return &csv->rows[row == WU_CSV_HEADER ? csv->header : csv->header + 1 + row];
}

/* A colour or a line of text may begin with # too, so in such a column a comment needs a space after it. Nor is
 * "#1" one, or a spreadsheet's "#REF!". */
static bool is_comment(const char *cell, bool needs_space) {
    if (cell[0] != '#') return false;
    if (!cell[1] || cell[1] == ' ' || cell[1] == '#') return true;
    static const char *const faults[] = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
    for (size_t i = 0; i < WU_COUNT(faults); i++)
        if (strcmp(cell, faults[i]) == 0) return false;
    return !needs_space && (cell[1] < '0' || cell[1] > '9');
}

static bool check_shape(const WuCsv *csv, bool comments_gone) {
    for (uint32_t column = 0; column < csv->column_count; column++) {
        const char *name = wu_csv_cell(csv, WU_CSV_HEADER, column);
        if (*name && wu_csv_column(csv, name) != column)
            return wu_csv_fail(csv, WU_CSV_HEADER, column, "two columns have this name");
    }
    for (uint32_t row = 0; row < csv->row_count; row++) {
        if (!comments_gone && is_comment(wu_csv_cell(csv, row, 0), false)) continue;
        uint32_t count = row_at(csv, row)->cell_count;
        /* Among commas even a blank extra cell counts: 1,5 may have pushed the others along. */
        for (uint32_t column = csv->column_count; column < count; column++) {
            if (csv->delimiter != ',' && !*wu_csv_cell(csv, row, column)) continue;
            return wu_csv_fail(csv, row, column,
                               "this row has %u cells and the header %u; quote a cell that holds '%c'",
                               (unsigned)count, (unsigned)csv->column_count, csv->delimiter);
        }
    }
    return true;
}

bool wu_csv_open(WuCsv *csv, const char *path, const char *const *names, size_t name_count,
                 WuProblem *problem) {
    *csv = (WuCsv){.path = path, .problem = problem};
    WuBytes text;
    if (!wu_file_read_text(path, WU_MAX_CSV_BYTES, &text, problem)) return false;
    bool sound =
        make_room(csv, &text) && read_rows(csv, text.data, names, name_count) && check_shape(csv, false);
    wu_bytes_free(&text);
    if (!sound) wu_csv_close(csv);
    return sound;
}

bool wu_csv_drop_comments(WuCsv *csv, const WuType *row_type) {
    const char *first = wu_csv_cell(csv, WU_CSV_HEADER, 0);
    bool needs_space = false;
    for (const WuField *field = row_type->fields; field < row_type->fields + row_type->field_count; field++)
        if (wu_same_name(field->name, first) && strcmp(field->name, "id") != 0)
            needs_space = field->type == WU_FIELD_COLOR || field->type == WU_FIELD_TEXT;
    uint32_t kept = 0;
    for (uint32_t row = 0; row < csv->row_count; row++)
        if (!is_comment(wu_csv_cell(csv, row, 0), needs_space))
            csv->rows[csv->header + 1 + kept++] = *row_at(csv, row);
    csv->row_count = kept;
    return check_shape(csv, true);
}

void wu_csv_close(WuCsv *csv) {
    free(csv->text);
    free(csv->cells);
    free(csv->rows);
    *csv = (WuCsv){0};
}

uint32_t wu_csv_column(const WuCsv *csv, const char *name) {
    return find_cell(csv, row_at(csv, WU_CSV_HEADER), name);
}

const char *wu_csv_cell(const WuCsv *csv, uint32_t row, uint32_t column) {
    return cell_of(csv, row_at(csv, row), column);
}

uint32_t wu_csv_line(const WuCsv *csv, uint32_t row) { return row_at(csv, row)->line; }

bool wu_csv_fail(const WuCsv *csv, uint32_t row, uint32_t column, const char *format, ...) {
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *name = wu_csv_cell(csv, WU_CSV_HEADER, column);
    return wu_problem(csv->problem, "%s:%u:%u: %.*s%s%s", csv->path, (unsigned)wu_csv_line(csv, row),
                      column == WU_CSV_NO_COLUMN ? 1 : (unsigned)column + 1, wu_quoted_length(name), name,
                      *name ? ": " : "", cause);
}
