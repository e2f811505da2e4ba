#include "app.h"

int main(int argc, char **argv) { return wu_main(&toybox, argc, argv); }
