/* A game that asks for a name and answers. Its events tell all that happens, and the greeting's size. */
#ifndef TESTS_GREETER_H
#define TESTS_GREETER_H

#include <windup/host.h>

WU_DECLARE_FORM(Greeter, {
    char name[WU_TEXT_FIELD_SIZE];
    int greetings, jumps;
    float width, height;
});
extern const WuApp greeter;

#endif
