/* Preprocessor plumbing behind WU_FIELDS and the typed calls. Nothing here is for direct use. */
#ifndef WINDUP_MACROS_H
#define WINDUP_MACROS_H

/* `pointer`, or a compile error unless it points to a T. */
#define WU_POINTER_TO(T, pointer) _Generic((pointer), T * : (pointer), const T * : (pointer))

#define WU_PASTE(a, b) WU_PASTE_NOW(a, b)
#define WU_PASTE_NOW(a, b) a##b

/* 1 for an argument in brackets, else 0. WU_APPLY(T, WU_UNWRAP (F, a, b)) is F(T, a, b). */
#define WU_IS_LIST(argument) WU_SECOND(WU_LIST_PROBE argument, 0, unused)
#define WU_LIST_PROBE(...) unused, 1
#define WU_SECOND(...) WU_SECOND_NOW(__VA_ARGS__)
#define WU_SECOND_NOW(first, second, ...) second
#define WU_UNWRAP(...) __VA_ARGS__
#define WU_APPLY(T, ...) WU_APPLY_NOW(T, __VA_ARGS__)
#define WU_APPLY_NOW(T, F, ...) F(T, __VA_ARGS__)

/* The first element of an array, or else the thing itself. Only an array changes its type after a comma. */
#define WU_ELEMENT(x) WU_FIRST_IF(WU_HAS_1(x), x)
#define WU_ELEMENT_2(x) WU_FIRST_IF(WU_HAS_2(x), WU_ELEMENT(x))
#define WU_ELEMENT_3(x) WU_FIRST_IF(WU_HAS_3(x), WU_ELEMENT_2(x))
#define WU_FIRST_IF(is_array, x) (*__builtin_choose_expr(is_array, x, &(x)))
/* Whether it has that many dimensions. No __typeof__ is put within another, which takes clang-tidy minutes. */
#define WU_HAS_1(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__((void)0, x)))
#define WU_HAS_2(x) (WU_HAS_1(x) & WU_HAS_1(WU_PEEL(x)))
#define WU_HAS_3(x) (WU_HAS_2(x) & WU_HAS_1(WU_PEEL(WU_PEEL(x))))
#define WU_PEEL(x) WU_FIRST_IF(__builtin_classify_type(x) == __builtin_classify_type(""), x)

/* clang-format off */
#define WU_ARGUMENT_COUNT(...) WU_ARGUMENT_41(__VA_ARGS__, \
    40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, \
    20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define WU_ARGUMENT_41( \
    a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19, a20, \
    a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, a35, a36, a37, a38, a39, a40, \
    count, ...) count
/* clang-format on */

/* F(T, a), F(T, b), ... for up to 40 arguments. */
#define WU_EACH(F, T, ...) WU_PASTE(WU_EACH_, WU_ARGUMENT_COUNT(__VA_ARGS__))(F, T, __VA_ARGS__)
#define WU_EACH_1(F, T, a) F(T, a)
#define WU_EACH_2(F, T, a, ...) F(T, a), WU_EACH_1(F, T, __VA_ARGS__)
#define WU_EACH_3(F, T, a, ...) F(T, a), WU_EACH_2(F, T, __VA_ARGS__)
#define WU_EACH_4(F, T, a, ...) F(T, a), WU_EACH_3(F, T, __VA_ARGS__)
#define WU_EACH_5(F, T, a, ...) F(T, a), WU_EACH_4(F, T, __VA_ARGS__)
#define WU_EACH_6(F, T, a, ...) F(T, a), WU_EACH_5(F, T, __VA_ARGS__)
#define WU_EACH_7(F, T, a, ...) F(T, a), WU_EACH_6(F, T, __VA_ARGS__)
#define WU_EACH_8(F, T, a, ...) F(T, a), WU_EACH_7(F, T, __VA_ARGS__)
#define WU_EACH_9(F, T, a, ...) F(T, a), WU_EACH_8(F, T, __VA_ARGS__)
#define WU_EACH_10(F, T, a, ...) F(T, a), WU_EACH_9(F, T, __VA_ARGS__)
#define WU_EACH_11(F, T, a, ...) F(T, a), WU_EACH_10(F, T, __VA_ARGS__)
#define WU_EACH_12(F, T, a, ...) F(T, a), WU_EACH_11(F, T, __VA_ARGS__)
#define WU_EACH_13(F, T, a, ...) F(T, a), WU_EACH_12(F, T, __VA_ARGS__)
#define WU_EACH_14(F, T, a, ...) F(T, a), WU_EACH_13(F, T, __VA_ARGS__)
#define WU_EACH_15(F, T, a, ...) F(T, a), WU_EACH_14(F, T, __VA_ARGS__)
#define WU_EACH_16(F, T, a, ...) F(T, a), WU_EACH_15(F, T, __VA_ARGS__)
#define WU_EACH_17(F, T, a, ...) F(T, a), WU_EACH_16(F, T, __VA_ARGS__)
#define WU_EACH_18(F, T, a, ...) F(T, a), WU_EACH_17(F, T, __VA_ARGS__)
#define WU_EACH_19(F, T, a, ...) F(T, a), WU_EACH_18(F, T, __VA_ARGS__)
#define WU_EACH_20(F, T, a, ...) F(T, a), WU_EACH_19(F, T, __VA_ARGS__)
#define WU_EACH_21(F, T, a, ...) F(T, a), WU_EACH_20(F, T, __VA_ARGS__)
#define WU_EACH_22(F, T, a, ...) F(T, a), WU_EACH_21(F, T, __VA_ARGS__)
#define WU_EACH_23(F, T, a, ...) F(T, a), WU_EACH_22(F, T, __VA_ARGS__)
#define WU_EACH_24(F, T, a, ...) F(T, a), WU_EACH_23(F, T, __VA_ARGS__)
#define WU_EACH_25(F, T, a, ...) F(T, a), WU_EACH_24(F, T, __VA_ARGS__)
#define WU_EACH_26(F, T, a, ...) F(T, a), WU_EACH_25(F, T, __VA_ARGS__)
#define WU_EACH_27(F, T, a, ...) F(T, a), WU_EACH_26(F, T, __VA_ARGS__)
#define WU_EACH_28(F, T, a, ...) F(T, a), WU_EACH_27(F, T, __VA_ARGS__)
#define WU_EACH_29(F, T, a, ...) F(T, a), WU_EACH_28(F, T, __VA_ARGS__)
#define WU_EACH_30(F, T, a, ...) F(T, a), WU_EACH_29(F, T, __VA_ARGS__)
#define WU_EACH_31(F, T, a, ...) F(T, a), WU_EACH_30(F, T, __VA_ARGS__)
#define WU_EACH_32(F, T, a, ...) F(T, a), WU_EACH_31(F, T, __VA_ARGS__)
#define WU_EACH_33(F, T, a, ...) F(T, a), WU_EACH_32(F, T, __VA_ARGS__)
#define WU_EACH_34(F, T, a, ...) F(T, a), WU_EACH_33(F, T, __VA_ARGS__)
#define WU_EACH_35(F, T, a, ...) F(T, a), WU_EACH_34(F, T, __VA_ARGS__)
#define WU_EACH_36(F, T, a, ...) F(T, a), WU_EACH_35(F, T, __VA_ARGS__)
#define WU_EACH_37(F, T, a, ...) F(T, a), WU_EACH_36(F, T, __VA_ARGS__)
#define WU_EACH_38(F, T, a, ...) F(T, a), WU_EACH_37(F, T, __VA_ARGS__)
#define WU_EACH_39(F, T, a, ...) F(T, a), WU_EACH_38(F, T, __VA_ARGS__)
#define WU_EACH_40(F, T, a, ...) F(T, a), WU_EACH_39(F, T, __VA_ARGS__)

#endif
