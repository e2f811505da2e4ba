#include "greeter.h"

int main(int argc, char **argv) { return wu_main(&greeter, argc, argv); }
