/* Which plural form a number takes, by the rules for counting in Unicode's CLDR. */
#include "base/text.h"
#include "ui/format.h"
#include <string.h>

/* 1.5 has the `whole` 1 and the `fraction` 5. */
typedef struct Number {
    uint64_t whole, fraction;
} Number;

static bool is(Number n, uint64_t whole) { return !n.fraction && n.whole == whole; }
static bool is_between(uint64_t value, uint64_t low, uint64_t high) { return value >= low && value <= high; }
static bool ends_in_one(uint64_t value) { return value % 10 == 1 && value % 100 != 11; }
static bool ends_in_few(uint64_t value, uint64_t most) {
    return is_between(value % 10, 2, most) && !is_between(value % 100, 11, 19);
}
static uint64_t last_digits(Number n) { return n.fraction ? n.fraction : n.whole; }
static const char *one_if(bool condition) { return condition ? "one" : "other"; }
static bool is_millions(Number n) { return !n.fraction && n.whole && n.whole % 1000000 == 0; }

static const char *english(Number n) { return one_if(is(n, 1)); }
static const char *japanese(Number n) { return (void)n, "other"; }
static const char *spanish(Number n) { return is_millions(n) ? "many" : english(n); }
static const char *french(Number n) { return is_millions(n) ? "many" : one_if(n.whole < 2); }
static const char *hindi(Number n) { return one_if(!n.whole || is(n, 1)); }
static const char *danish(Number n) { return one_if(is(n, 1) || (n.fraction && n.whole < 2)); }
static const char *icelandic(Number n) { return one_if(ends_in_one(last_digits(n))); }
static const char *filipino(Number n) { return one_if(!strchr("469", '0' + (int)(last_digits(n) % 10))); }

static const char *russian(Number n) {
    return n.fraction ? "other" : ends_in_one(n.whole) ? "one" : ends_in_few(n.whole, 4) ? "few" : "many";
}

static const char *polish(Number n) {
    return n.fraction ? "other" : n.whole == 1 ? "one" : ends_in_few(n.whole, 4) ? "few" : "many";
}

static const char *czech(Number n) {
    return n.fraction ? "many" : is_between(n.whole, 2, 4) ? "few" : english(n);
}

static const char *croatian(Number n) { return ends_in_few(last_digits(n), 4) ? "few" : icelandic(n); }

static const char *slovene(Number n) {
    uint64_t end = n.whole % 100;
    return n.fraction || is_between(end, 3, 4) ? "few" : end == 2 ? "two" : one_if(end == 1);
}

static const char *lithuanian(Number n) {
    return n.fraction ? "many" : ends_in_few(n.whole, 9) ? "few" : icelandic(n);
}

static const char *latvian(Number n) {
    bool is_round = !n.fraction && n.whole % 10 == 0;
    return is_round || is_between(last_digits(n) % 100, 11, 19) ? "zero" : icelandic(n);
}

static const char *romanian(Number n) {
    if (is(n, 1)) return "one";
    return n.fraction || !n.whole || is_between(n.whole % 100, 1, 19) ? "few" : "other";
}

static const char *hebrew(Number n) { return is(n, 2) ? "two" : one_if(is(n, 1) || (n.fraction && !n.whole)); }

static const char *arabic(Number n) {
    if (n.fraction) return "other";
    if (n.whole <= 2) return n.whole == 2 ? "two" : n.whole ? "one" : "zero";
    return n.whole % 100 >= 11 ? "many" : n.whole % 100 >= 3 ? "few" : "other";
}

static const char *irish(Number n) {
    if (n.fraction || !is_between(n.whole, 2, 10)) return english(n);
    return n.whole == 2 ? "two" : n.whole <= 6 ? "few" : "many";
}

static const char *welsh(Number n) {
    static const char *const forms[] = {"zero", "one", "two", "few", "other", "other", "many"};
    return n.fraction || n.whole >= WU_COUNT(forms) ? "other" : forms[n.whole];
}

static const struct {
    const char *codes;
    const char *(*form)(Number n);
} rules[] = {
    {" ja ko zh yue th vi id ms my km lo ", japanese},
    {" es it ca pt-pt ", spanish},
    {" fr pt ", french},
    {" hi bn fa am gu kn zu ", hindi},
    {" ru uk be ", russian},
    {" cs sk ", czech},
    {" hr sr bs ", croatian},
    {" is mk ", icelandic},
    {" fil tl ", filipino},
    {" da ", danish},
    {" pl ", polish},
    {" sl ", slovene},
    {" lt ", lithuanian},
    {" lv ", latvian},
    {" ro ", romanian},
    {" he ", hebrew},
    {" ar ", arabic},
    {" ga ", irish},
    {" cy ", welsh},
};

const char *wu_plural_form(const char *language, uint64_t hundredths) {
    uint64_t fraction = hundredths % 100;
    Number n = {hundredths / 100, fraction % 10 ? fraction : fraction / 10};
    /* With its region, and then without. */
    const size_t lengths[] = {strlen(language), strcspn(language, "-_")};
    for (size_t k = 0; k < WU_COUNT(lengths); k++) {
        char code[12] = " ";
        if (lengths[k] + 3 > sizeof code) continue;
        for (size_t i = 0; i < lengths[k]; i++)
            code[1 + i] = (char)(language[i] == '_' ? '-' : wu_ascii_lower(language[i]));
        code[1 + lengths[k]] = ' ';
        for (size_t i = 0; i < WU_COUNT(rules); i++)
            if (strstr(rules[i].codes, code)) return rules[i].form(n);
    }
    return english(n);
}
