#include "board.h"

void print(const char *words, uint32_t number) {
    char line[64], *end = line;
    while (*words && end < line + sizeof line - 10) *end++ = *words++;
    *end++ = ' ';
    for (int shift = 28; shift >= 0; shift -= 4) *end++ = "0123456789abcdef"[number >> shift & 15];
    *end = 0;
    write_line(line);
}

void run(void) {
    TerrellaStatus status = program();
    if (status) print("panicked status", status);
    write_line("finished");
}
