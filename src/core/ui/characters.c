/* What typesetting must know of Unicode. Where a line may break is a cautious part of its annex 14: Chinese and
 * Japanese break between any two characters but before a closing mark or after an opening one, and all else,
 * Korean too, breaks at spaces. */
#include "base/text.h"
#include "ui/typeset.h"

typedef struct Range {
    uint32_t first, last;
} Range;

static bool is_within(const Range *ranges, size_t count, uint32_t code) {
    for (size_t i = 0; i < count && ranges[i].first <= code; i++)
        if (code <= ranges[i].last) return true;
    return false;
}

static bool is_among(const uint_least32_t *codes, uint32_t code) {
    while (*codes && *codes != code) codes++;
    return *codes != 0;
}

uint32_t wu_character_take(const char **text) {
    uint32_t code;
    size_t length = wu_utf8_decode(*text, &code);
    *text += length ? length : 1;
    return length ? code : 0xFFFD;
}

bool wu_character_is_invisible(uint32_t code) {
    static const Range ranges[] = {{0, 0x1F},        {0x7F, 0x9F},     {0xAD, 0xAD},
                                   {0x200B, 0x200F}, {0x2028, 0x202E}, {0x2060, 0x206F},
                                   {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE0FFF}};
    return is_within(ranges, WU_COUNT(ranges), code);
}

bool wu_character_is_attached(uint32_t code) {
    static const Range ranges[] = {{0x300, 0x36F},   {0x1160, 0x11FF},   {0x1AB0, 0x1AFF},  {0x1DC0, 0x1DFF},
                                   {0x200C, 0x200D}, {0x20D0, 0x20FF},   {0x3099, 0x309A},  {0xFE00, 0xFE0F},
                                   {0xFE20, 0xFE2F}, {0x1F3FB, 0x1F3FF}, {0xE0000, 0xE0FFF}};
    return is_within(ranges, WU_COUNT(ranges), code);
}

static uint32_t joined_hangul(uint32_t base, uint32_t letter) {
    enum { FIRST = 0xAC00, LAST = 0xD7A3, VOWELS = 21, ENDINGS = 28 };
    if (base >= 0x1100 && base <= 0x1112 && letter >= 0x1161 && letter <= 0x1175)
        return FIRST + ((base - 0x1100) * VOWELS + letter - 0x1161) * ENDINGS;
    bool is_open = base >= FIRST && base <= LAST && (base - FIRST) % ENDINGS == 0;
    return is_open && letter >= 0x11A8 && letter <= 0x11C2 ? base + letter - 0x11A7 : 0;
}

uint32_t wu_characters_joined(uint32_t base, uint32_t mark) {
    /* Each letter, and then what it is with the mark. */
    static const struct {
        uint32_t mark;
        const uint_least32_t *pairs;
    } accents[] = {
        {0x300, U"AÀEÈIÌOÒUÙaàeèiìoòuùЕЀИЍеѐиѝÂẦâầĂẰăằÊỀêềÔỒôồƠỜơờƯỪưừYỲyỳ"},
        {0x301, U"AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzźΑΆΕΈΗΉΙΊΟΌΥΎΩΏϊΐαάεέηήιίϋΰοόυύωώГЃКЌгѓкќ"
                U"ÂẤâấĂẮăắÊẾêếÔỐôốƠỚơớƯỨưứ"},
        {0x302, U"AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷẠẬạậẸỆẹệỌỘọộ"},
        {0x303, U"AÃNÑOÕaãnñoõIĨiĩUŨuũÂẪâẫĂẴăẵEẼeẽÊỄêễÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
        {0x304, U"AĀaāEĒeēIĪiīOŌoōUŪuū"},
        {0x306, U"AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўẠẶạặ"},
        {0x307, U"CĊcċEĖeėGĠgġIİZŻzż"},
        {0x308, U"AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋЕЁІЇеёії"},
        {0x309, U"AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủƯỬưửYỶyỷ"},
        {0x30A, U"AÅaåUŮuů"},
        {0x30B, U"OŐoőUŰuű"},
        {0x30C, U"CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzž"},
        {0x31B, U"OƠoơUƯuư"},
        {0x323, U"AẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưựYỴyỵ"},
        {0x326, U"SȘsșTȚtț"},
        {0x327, U"CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţ"},
        {0x328, U"AĄaąEĘeęIĮiįUŲuų"},
        {0x3099, U"かがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてでとどはばひびふぶへべほぼうゔゝゞ"
                 U"カガキギクグケゲコゴサザシジスズセゼソゾタダチヂツヅテデトドハバヒビフブヘベホボウヴワヷ"
                 U"ヰヸヱヹヲヺヽヾ"},
        {0x309A, U"はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
    };
    if (!wu_character_is_attached(mark)) return 0;
    for (size_t i = 0; i < WU_COUNT(accents); i++)
        for (const uint_least32_t *pair = accents[i].pairs; accents[i].mark == mark && *pair; pair += 2)
            if (*pair == base) return pair[1];
    return joined_hangul(base, mark);
}

bool wu_character_is_unspaced(uint32_t code) {
    static const Range ranges[] = {{0x2E80, 0x312F}, {0x3190, 0x31FF},  {0x3220, 0x3247}, {0x3280, 0x4DBF},
                                   {0x4E00, 0x9FFF}, {0xF900, 0xFAFF},  {0xFE30, 0xFE4F}, {0xFF01, 0xFF9F},
                                   {0xFFE0, 0xFFE6}, {0x20000, 0x3FFFF}};
    return is_within(ranges, WU_COUNT(ranges), code);
}

static bool is_mark_or_kana(uint32_t code) { return (code >= 0x3000 && code <= 0x31FF) || code >= 0xFE30; }

bool wu_character_closes(uint32_t code) {
    static const uint_least32_t marks[] =
        U"、。，．・：；？！％〉》」』】〕〗〙〛〞〟）］｝｠〜～゠々〻〼ゝゞヽヾ゛゜ー"
        U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ｡｣､･ｧｨｩｪｫｬｭｮｯｰﾞﾟ￠︶︸︺︼︾﹀﹂﹄﹈";
    bool is_small_ainu_kana = code >= 0x31F0 && code <= 0x31FF;
    return is_mark_or_kana(code) && (is_small_ainu_kana || is_among(marks, code));
}

static bool opens(uint32_t code) {
    return is_mark_or_kana(code) && is_among(U"〈《「『【〔〖〘〚〝（［｛｟｢＄￡￥￦︵︷︹︻︽︿﹁﹃﹇", code);
}

/* Beside Chinese or Japanese, a word in another script parts from it, but marks and a number's unit stay. */
static bool is_letter(uint32_t code) {
    static const Range ranges[] = {{'A', 'Z'},     {'a', 'z'},       {0xC0, 0x2AF},
                                   {0x388, 0x481}, {0xAC00, 0xD7A3}, {WU_ICON_CODE, WU_ICON_CODE}};
    return is_within(ranges, WU_COUNT(ranges), code);
}

bool wu_characters_may_part(uint32_t before, uint32_t after) {
    bool follows_unspaced = wu_character_is_unspaced(before), is_unspaced = wu_character_is_unspaced(after);
    if (!follows_unspaced && !is_unspaced) return false;
    if (opens(before) || after == 0x3000) return false;
    if (!follows_unspaced) return is_letter(before) || is_among(U"!),.:;?]}…‥", before);
    return is_unspaced || is_letter(after) || (after >= '0' && after <= '9');
}

size_t wu_utf8_decode(const char *text, uint32_t *character) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    unsigned char lead = (unsigned char)text[0];
    *character = lead;
    if (lead < 0x80) return lead != 0;
    if (lead < 0xC0 || lead >= 0xF8) return 0;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t code = lead & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if (!wu_utf8_continues(text[i])) return 0;
        code = code << 6 | ((unsigned char)text[i] & 0x3Fu);
    }
    *character = code;
    return code < least[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : length;
}
