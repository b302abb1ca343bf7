// Follows what a program prints on a console without a debug port. It appends its lines to a buffer
// in its RAM, which link/in_ram.ld puts behind a mark.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each word is one byte four times, so that it reads the same in either byte order.
static const char LOG_MARK[] = "====LLLLOOOOGGGG";

static void fail(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(1);
}

// Prints the lines that are new in this copy of the RAM, and exits after the program's last.
static void follow_log(const char *ram, size_t bytes, FILE *output) {
    static size_t printed;
    const char *mark = memmem(ram, bytes, LOG_MARK, strlen(LOG_MARK));
    if (!mark) return;
    const char *log = mark + strlen(LOG_MARK), *end;
    while (end = strchr(log + printed, '\n'), end) {
        const char *line = log + printed;
        printed += fwrite(line, 1, end + 1 - line, output);
        fflush(output);
        // The emulator is left running, since it has nothing to save.
        if (!strncmp(line, "finished", 8) || !strncmp(line, "panicked", 8)) _Exit(0);
    }
}
