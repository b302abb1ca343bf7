// The DS, the PlayStation and the Nintendo 64, whose emulators read the lines from their RAM.
#include "board.h"

extern volatile char board_log[8 * 1024];

void write_line(const char *line) {
    static size_t length;
    while (*line) board_log[length++] = *line++;
    board_log[length++] = '\n';
}

int main(void) {
    run();
    for (;;) {}
}
