#include "content/table.h"
#include "content/csv.h"
#include "support/scratch.h"
#include "support/world.h"
#include <stdio.h>

TestSuite(table_file, .init = open_scratch, .fini = close_scratch);

typedef enum Stuffing { WOOL, BEANS } Stuffing;
static const char *const stuffings[] = {"wool", "beans"};

WU_DECLARE_ROW(ToyRow, {
    char id[12];
    int hp;
    float speed;
    char note[24];
    Stuffing stuffing;
});
static WuRowFault check_toy(const ToyRow *toy) {
    return toy->stuffing == BEANS && toy->speed > 9 ? (WuRowFault){"speed", "beans are slow"} : (WuRowFault){0};
}
WU_DEFINE_ROW(ToyRow, WU_FIELDS(ToyRow, id, hp, speed, note, stuffing), WU_CHECK(ToyRow, check_toy),
              WU_COLUMNS({"hp, speed", WU_ABOVE(0)}, {"note", .fallback = ""},
                         {"stuffing", WU_ONE_OF(stuffings), .fallback = "wool"}));

static WuProblem problem;
static WuTable *table;

static const void *read_as(const WuType *type, const char *text) {
    wu_table_free(table);
    table = wu_table_read(put_text("toys.csv", text), type, &problem);
    return table ? table->rows : NULL;
}

static const ToyRow *toys(const char *text) {
    const ToyRow *rows = read_as(WU_TYPE(ToyRow), text);
    cr_assert_not_null(rows, "%s", problem.text);
    return rows;
}

static void expect_fault(const WuType *type, const char *text, const char *message) {
    cr_assert_null(read_as(type, text), "%s", text);
    expect_within(problem.text, message);
}
#define expect_toy_fault(text, message) expect_fault(WU_TYPE(ToyRow), text, message)

WU_DECLARE_ROW(EveryRow, {
    bool soft;
    uint8_t small;
    int64_t large;
    uint64_t seed;
    double exact;
    WuVec3 spawn;
    WuColor color;
    int cost[2];
    struct {
        float speed;
    } stats;
});
WU_DEFINE_ROW(EveryRow, WU_FIELDS(EveryRow, soft, small, large, seed, exact, spawn, color, cost, stats.speed));
#define EVERY "soft,small,large,seed,exact,spawn_x,spawn_y,spawn_z,color,cost_1,cost_2,Stats Speed\n"

Test(table_file, every_type_of_field_has_a_form) {
    const EveryRow *row = read_as(WU_TYPE(EveryRow), EVERY "TRUE,255,-9007199254740993,18446744073709551615,"
                                                           "0.1,1,−2,3,#ff000080,1E+3,20.0,.5");
    cr_assert_not_null(row, "%s", problem.text);
    cr_assert(row->soft && row->small == 255 && row->large == -9007199254740993 && row->seed == UINT64_MAX);
    cr_assert(row->exact == 0.1 && row->spawn.x == 1 && row->spawn.y == -2 && row->spawn.z == 3);
    cr_assert(row->color.r == 1 && row->color.a == 128 / 255.0f && row->cost[0] == 1000 && row->cost[1] == 20);
    cr_assert(row->stats.speed == 0.5f && !table->keys);
}

Test(table_file, a_value_that_its_field_cannot_hold_is_refused) {
    expect_fault(WU_TYPE(EveryRow), EVERY "maybe", "2:1: soft: \"maybe\" is unknown; use one of: false, true");
    expect_fault(WU_TYPE(EveryRow), EVERY "no,256", "2:2: small: \"256\" is too large");
    expect_fault(WU_TYPE(EveryRow), EVERY "no,1,9223372036854775808",
                 "large: \"9223372036854775808\" is too large");
    expect_fault(WU_TYPE(EveryRow), EVERY "no,1,1,-1", "seed: \"-1\" must not be negative");
    expect_fault(WU_TYPE(EveryRow), EVERY "no,1,1,1,1,1e39", "spawn_x: \"1e39\" is too large");
    expect_fault(WU_TYPE(EveryRow), EVERY "no,1,1,1,1,1,1,1,red", "color: \"red\" is not a colour");
    expect_toy_fault("id,hp,speed\nbear,1.5,1", "2:2: hp: \"1.5\" is not a whole number");
    expect_toy_fault("id,hp,speed\nbear,1,1e-60", "speed: \"1e-60\" must be above 0");
    expect_toy_fault("id,hp,speed\nbear,,1", "2:2: hp: the cell is empty");
    expect_toy_fault("id,hp,speed\n,1,1", "2:1: id: the cell is empty");
    expect_toy_fault("id,hp,speed\nthe_biggest_bear,1,1", "is longer than 11 bytes");
}

Test(table_file, a_fallback_fills_an_empty_cell_or_a_missing_column) {
    const ToyRow *rows = toys("id,hp,speed,stuffing,remarks\nbear,1,2,Beans,tune this\nduck,3,4,,\n");
    cr_assert(table->count == 2 && rows[0].stuffing == BEANS && rows[1].stuffing == WOOL && !rows[0].note[0]);
}

Test(table_file, a_misspelt_column_or_name_gets_a_hint) {
    expect_toy_fault("id,hp,speed,stufing\n", "1:4: stufing: unknown column; did you mean \"stuffing\"?");
    expect_toy_fault("id,hp,speed,stuffing\nbear,1,1,bean", "\"bean\" is unknown; did you mean \"beans\"?");
}

Test(table_file, a_check_names_its_column) {
    expect_toy_fault("id,hp,speed,stuffing\n\nbear,1,10,beans", "toys.csv:3:3: speed: beans are slow");
}

Test(table_file, quotes_are_read_as_people_write_them) {
    const ToyRow *rows =
        toys("id,hp,speed,note\r\n a , 1 , 1 ,\"one,\r\n\"\"two\"\"\"\r\nb,1,1,a 5\" nail\r\n");
    cr_assert_str_eq(rows[0].id, "a");
    cr_assert_str_eq(rows[0].note, "one,\n\"two\"");
    cr_assert_str_eq(rows[1].note, "a 5\" nail");
    expect_toy_fault("id,hp,speed,note\na,1,1,\"two\nlines\"\nb,x,1,", "toys.csv:4:2: hp:");
}

Test(table_file, an_unclosed_quote_swallows_no_rows) {
    expect_toy_fault("id,hp,speed,note\na,1,1,\"oh\nb,1,1,\"no\"\n",
                     "toys.csv:2:4: a quoted cell isn't closed");
    expect_toy_fault("id,hp,speed,note\na,1,1,\"oh\nb,1,1,\n", "toys.csv:2:4: a quoted cell isn't closed");
}

Test(table_file, a_decimal_comma_among_commas_shifts_nothing) {
    expect_toy_fault("id,speed,hp,note\nbear,3,5,100,\n",
                     "toys.csv:2:5: this row has 5 cells and the header 4");
    cr_assert_eq(toys("id,speed,hp\nbear,\"3,5\",100\n")->speed, 3.5f);
}

Test(table_file, thousands_are_never_taken_for_a_fraction) {
    expect_toy_fault("id,hp,speed\nboss,\"5,000\",1.5", "hp: \"5,000\" could be thousands or a fraction");
    expect_toy_fault("id;hp;speed\nboss;5.000;1,5", "hp: \"5.000\" could be thousands or a fraction");
    expect_toy_fault("id\thp\tspeed\nboss\t5\t1,250", "could be thousands or a fraction");
    cr_assert_eq(toys("id;hp;speed\nboss;5;1,250\nbear;5;0,5")->speed, 1.25f);
    cr_assert_eq(toys("id,hp,speed\nboss,5,1.250")->speed, 1.25f);
}

Test(table_file, a_spreadsheets_row_of_sums_is_no_toy) {
    expect_toy_fault("id,hp,speed\nbear,1,1\nduck,1,1\nTotal,2,2",
                     "toys.csv:4:1: id: this looks like a row of sums");
}

Test(table_file, a_file_with_no_usable_header_is_refused) {
    expect_toy_fault("\n\n", "toys.csv:1:1: the file is empty");
    expect_toy_fault("bear,1,1\n", "toys.csv:1:1: no header row names the columns");
    expect_toy_fault("id,hp,speed,HP\n", "toys.csv:1:4: HP: two columns have this name");
    toys("id,hp,speed");
    cr_assert_eq(table->count, 0);
}

WU_DECLARE_ROW(StuffingRow, {
    char id[8];
    int weight;
});
WU_DEFINE_ROW(StuffingRow, WU_FIELDS(StuffingRow, id, weight), WU_IDS(stuffings));

Test(table_file, named_ids_come_first_in_their_own_order) {
    const StuffingRow *rows = read_as(WU_TYPE(StuffingRow), "id,weight\nsand,3\nbeans,2\nwool,1\n");
    cr_assert(rows[WOOL].weight == 1 && rows[BEANS].weight == 2 && rows[2].weight == 3);
    for (uint32_t i = 0; i < 3; i++) cr_assert_str_eq(rows[table->keys[i].row].id, table->keys[i].id);
    expect_fault(WU_TYPE(StuffingRow), "id,weight\nwool,1\n",
                 "1:1: id: a row with the id \"beans\" is missing");
}

WU_DECLARE_ROW(WrongRow, { int hp; });
WU_DEFINE_ROW(WrongRow, WU_FIELDS(WrongRow, hp), WU_COLUMNS({"hp, mana", WU_AT_LEAST(0)}));

Test(table_file, a_rule_for_no_field_is_refused) {
    expect_fault(WU_TYPE(WrongRow), "hp\n1", "WrongRow has a rule for \"mana\"");
    expect_fault(NULL, "hp\n1", "load a table with wu_use_table");
}

Test(table_file, holds_a_hundred_thousand_rows) {
    enum { ROWS = 100000 };
    static char text[ROWS * 24];
    int length = sprintf(text, "id,hp,speed\n");
    for (int i = 0; i < ROWS; i++) length += sprintf(text + length, "toy%d,%d,2.5\n", i, i + 1);
    const ToyRow *rows = toys(text);
    int in_order = 0;
    for (int i = 1; i < ROWS; i++)
        in_order += rows[i].hp == i + 1 && strcmp(table->keys[i - 1].id, table->keys[i].id) < 0;
    cr_assert(table->count == ROWS && in_order == ROWS - 1);
}

Test(table_file, too_many_rows_or_columns_are_refused) {
    static char text[2 * WU_MAX_CSV_ROWS + 32];
    char *end = text + sprintf(text, "id,hp,speed\n");
    for (int i = 0; i <= WU_MAX_CSV_ROWS; i++) end = stpcpy(end, "a\n");
    expect_toy_fault(text, "toys.csv:1000002:1: the limit is 1000000 rows");
    for (char *at = text + 12; at < end; at += 2) at[1] = ',';
    expect_toy_fault(text, "toys.csv:2:1: a row may have 1024 cells at most");
}

WU_DECLARE_ROW(PaintRow, {
    WuColor color;
    int cost;
});
WU_DEFINE_ROW(PaintRow, WU_FIELDS(PaintRow, color, cost));

Test(table_file, hard_76_a_row_that_begins_with_a_hash_is_a_comment) {
    const ToyRow *rows = toys("id,hp,speed\n# soft, small, slow, and cheap\n#bee,1,2\nbear,3,4\n#1,5,6\n#\n");
    cr_assert_eq(table->count, 2);
    cr_assert_str_eq(rows[0].id, "bear");
    cr_assert_str_eq(rows[1].id, "#1");
    expect_toy_fault("id,hp,speed\n# note\nbear,x,4\n", "toys.csv:3:2");
    expect_toy_fault("hp,id,speed\n#REF!,bear,4\n", "toys.csv:2:1");
    cr_assert_not_null(read_as(WU_TYPE(PaintRow), "color,cost\n# warm\n#bee,1\n#f00,2\n"), "%s", problem.text);
    cr_assert_eq(table->count, 2);
    expect_fault(WU_TYPE(PaintRow), "color,cost\n#bee,1,5\n", "this row has 3 cells");
}

Test(table_file, hard_76_a_workbook_is_to_be_saved_as_csv) {
    expect_toy_fault("PK\3\4\xff", "save it as CSV");
    put_text("dolls.xlsx", "PK\3\4\xff");
    WuCatalog *catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = scratch}, &problem);
    open_world_with((WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
    wu_use_table(root, ToyRow, "dolls");
    expect_logged("dolls.xlsx: this is a workbook; save it as CSV");
    close_world();
    wu_catalog_close(catalog);
}
