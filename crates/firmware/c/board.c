#include "board.h"

void print(const char *kind, const char *name, uint32_t number) {
    char line[64], *end = line;
    while (*kind && end < line + sizeof line - 10) *end++ = *kind++;
    while (*name && end < line + sizeof line - 10) *end++ = *name++;
    *end++ = ' ';
    for (int shift = 28; shift >= 0; shift -= 4) *end++ = "0123456789abcdef"[number >> shift & 15];
    *end = 0;
    write_line(line);
}

void run(void) {
    TerrellaStatus status = program();
    if (status) print("panicked ", "status", status);
    write_line("finished");
}
