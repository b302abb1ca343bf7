// An ARM program that QEMU loads and serves as Linux would.
#include "board.h"

#ifdef __aarch64__
enum { WRITE = 64, EXIT = 93 };
#define ARGUMENT(n) __asm__("x" #n)
#define NUMBER __asm__("x8")
#else
enum { WRITE = 4, EXIT = 1 };
#define ARGUMENT(n) __asm__("r" #n)
#define NUMBER __asm__("r7")
#endif

static void call_linux(long call, long file_or_code, const char *bytes, long length) {
    register long first ARGUMENT(0) = file_or_code, third ARGUMENT(2) = length, number NUMBER = call;
    register const char *second ARGUMENT(1) = bytes;
    __asm__ volatile("svc 0" : "+r"(first) : "r"(second), "r"(third), "r"(number) : "memory");
}

void write_line(const char *line) {
    while (*line) call_linux(WRITE, 1, line++, 1);
    call_linux(WRITE, 1, "\n", 1);
}

void _start(void) {
    run();
    call_linux(EXIT, 0, NULL, 0);
}
