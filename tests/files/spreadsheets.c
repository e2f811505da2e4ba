/* Each of the game's tables, saved again as spreadsheets do, and broken as people do. */
#include "content/csv.h"
#include "content/table.h"
#include "support/scratch.h"
#include "toybox_tables.h"
#include <criterion/criterion.h>
#include <ctype.h>
#include <glob.h>
#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define TABLES SOURCE_DIR "/games/toybox/assets/tables/"

TestSuite(spreadsheets, .init = open_scratch, .fini = close_scratch);

enum { MARK = 1, CRLF = 2, TITLE = 4, BLANKS = 8, REVERSED = 16, CAPITALS = 32, QUOTED = 64, HABITS = 128 };

typedef struct Form {
    unsigned habits;
    char delimiter;
    /* One cell of the last row to replace; or, with no text, a column to leave out. */
    const char *column, *text;
} Form;

static WuProblem problem;

static const char *clean_path(size_t index) {
    static char path[512];
    snprintf(path, sizeof path, TABLES "%s.csv", toybox_tables[index].name);
    return path;
}

static void write_cell(FILE *file, const Form *form, const char *text, bool header) {
    bool number = !text[strspn(text, "-.0123456789")];
    if (form->habits & QUOTED) putc('"', file);
    for (; *text; text++) {
        if (header && form->habits & CAPITALS) putc(toupper((unsigned char)*text), file);
        else putc(*text == '.' && number && form->delimiter == ';' ? ',' : *text, file);
    }
    if (form->habits & QUOTED) putc('"', file);
}

static void write_row(FILE *file, const Form *form, const WuCsv *csv, uint32_t row) {
    uint32_t changed = form->column ? wu_csv_column(csv, form->column) : WU_CSV_NO_COLUMN;
    for (uint32_t i = 0, written = 0; i < csv->column_count; i++) {
        uint32_t column = form->habits & REVERSED ? csv->column_count - 1 - i : i;
        if (column == changed && !form->text) continue;
        if (written++) putc(form->delimiter, file);
        bool replaced = column == changed && row == csv->row_count - 1;
        write_cell(file, form, replaced ? form->text : wu_csv_cell(csv, row, column), row == WU_CSV_HEADER);
    }
    fputs(form->habits & CRLF ? "\r\n" : "\n", file);
    if (form->habits & BLANKS) fprintf(file, "%c%c\n\n", form->delimiter, form->delimiter);
}

static WuTable *read_as_saved(const WuCsv *csv, const WuRowType *type, Form form) {
    const char *path = in_scratch("saved.csv");
    FILE *file = fopen(path, "wb");
    if (form.habits & MARK) fputs("\xEF\xBB\xBF", file);
    if (form.habits & TITLE) fprintf(file, "Toybox, second draft; tuned%c%c\n", form.delimiter, form.delimiter);
    write_row(file, &form, csv, WU_CSV_HEADER);
    for (uint32_t row = 0; row < csv->row_count; row++) write_row(file, &form, csv, row);
    fclose(file);
    return wu_table_read(path, &type->type, &problem);
}

static void open_clean(WuCsv *csv, size_t index) {
    cr_assert(wu_csv_open(csv, clean_path(index), (const char *[]){"id"}, 1, &problem), "%s", problem.text);
}

/* Few machines have such a locale installed, so one is compiled. */
static void use_decimal_commas(void) {
    char *arguments[] = {
        "localedef",
        "-c",
        "--quiet",
        "-i",
        (char *)put_text("numbers",
                         "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n"),
        "-f",
        (char *)put_text(
            "letters",
            "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n"),
        (char *)in_scratch("commas"),
        NULL};
    pid_t child;
    cr_assert_eq(posix_spawnp(&child, "localedef", NULL, NULL, arguments, (char *[]){NULL}), 0);
    waitpid(child, NULL, 0);
    setenv("LOCPATH", scratch, 1);
    setlocale(LC_NUMERIC, "commas");
    cr_assert_str_eq(localeconv()->decimal_point, ",");
}

/* glibc never frees its copy of LOCPATH. */
const char *__lsan_default_suppressions(void); /* NOLINT(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void) {
    return "leak:argz_add_sep\n";
} /* NOLINT(bugprone-reserved-identifier) */

static void expect_same_rows(size_t index, const WuTable *clean) {
    static const unsigned habits[] = {0, MARK, CRLF, TITLE, BLANKS, REVERSED, CAPITALS, QUOTED, HABITS - 1};
    const WuRowType *type = toybox_tables[index].type;
    WuCsv csv;
    open_clean(&csv, index);
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        for (size_t i = 0; i < WU_COUNT(habits); i++) {
            WuTable *saved = read_as_saved(&csv, type, (Form){habits[i], *delimiter});
            cr_assert(saved && saved->count == clean->count &&
                          memcmp(saved->rows, clean->rows, (size_t)clean->count * type->type.size) == 0,
                      "%s with '%c' and habits %u: %s", csv.path, *delimiter, habits[i],
                      saved ? "differs" : problem.text);
            wu_table_free(saved);
        }
    }
    wu_csv_close(&csv);
}

Test(spreadsheets, every_table_of_the_game_is_listed) {
    glob_t found;
    cr_assert_eq(glob(TABLES "*.csv", 0, NULL, &found), 0);
    cr_assert_eq(found.gl_pathc, WU_COUNT(toybox_tables), "add the new table to toybox_tables.h");
    globfree(&found);
}

Test(spreadsheets, hard_31_a_spreadsheets_file_gives_the_same_rows_in_any_locale) {
    WuTable *clean[WU_COUNT(toybox_tables)];
    for (size_t i = 0; i < WU_COUNT(toybox_tables); i++) {
        clean[i] = wu_table_read(clean_path(i), &toybox_tables[i].type->type, &problem);
        cr_assert(clean[i] && clean[i]->count, "%s", problem.text);
        expect_same_rows(i, clean[i]);
    }
    use_decimal_commas();
    for (size_t i = 0; i < WU_COUNT(toybox_tables); i++) {
        expect_same_rows(i, clean[i]);
        wu_table_free(clean[i]);
    }
}

static void expect_refused(const WuCsv *csv, const WuRowType *type, const char *column, const char *text,
                           const char *cause) {
    char place[128];
    snprintf(place, sizeof place, "saved.csv:%u:%u: %s: ", csv->row_count + 1, wu_csv_column(csv, column) + 1,
             column);
    cr_assert_null(read_as_saved(csv, type, (Form){0, ',', column, text}), "%s takes %s for %s", csv->path,
                   text, column);
    expect_within(problem.text, place);
    expect_within(problem.text, cause);
}

Test(spreadsheets, hard_32_a_broken_table_gives_file_line_column_and_cause) {
    for (size_t i = 0; i < WU_COUNT(toybox_tables); i++) {
        const WuRowType *type = toybox_tables[i].type;
        WuCsv csv;
        open_clean(&csv, i);
        cr_assert_null(read_as_saved(&csv, type, (Form){0, ',', "id"}));
        expect_within(problem.text, "saved.csv:1:");
        expect_within(problem.text, "\"id\"");
        if (csv.row_count > 1)
            expect_refused(&csv, type, "id", wu_csv_cell(&csv, 0, 0), "is also the id on line 2");

        char place[64];
        snprintf(place, sizeof place, "saved.csv:%u:4: byte 0xE9 is not UTF-8", csv.row_count + 1);
        cr_assert_null(read_as_saved(&csv, type, (Form){0, ',', "id", "caf\xE9"}));
        expect_within(problem.text, place);

        for (const WuField *field = type->type.fields; field < type->type.fields + type->type.field_count;
             field++) {
            if (field->type == WU_FIELD_TEXT || wu_csv_column(&csv, field->name) == WU_CSV_NO_COLUMN) continue;
            expect_refused(&csv, type, field->name, "abc", "\"abc\" is ");
            expect_refused(&csv, type, field->name, "NaN", "\"NaN\" is ");
            if (strstr(field->name, "interval") || strstr("cooldown every gap", field->name))
                expect_refused(&csv, type, field->name, "-1", "\"-1\" must be");
        }
        wu_csv_close(&csv);
    }
}
