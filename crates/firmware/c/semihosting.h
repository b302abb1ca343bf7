// Prints and exits through QEMU, on any ARM CPU. One file of a program includes this.
#include "board.h"

enum { HOST_OPEN = 0x01, HOST_WRITE = 0x05, HOST_EXIT = 0x18, HOST_EXIT_NORMALLY = 0x20026 };

#if defined(__aarch64__)
#define TRAP "hlt 0xF000"
#define ARGUMENT(n) __asm__("x" #n)
#elif __ARM_ARCH_PROFILE == 'M'
#define TRAP "bkpt 0xAB"
#elif defined(__thumb__)
#define TRAP "svc 0xAB"
#else
#define TRAP "svc 0x123456"
#endif
#ifndef ARGUMENT
#define ARGUMENT(n) __asm__("r" #n)
#endif

static uintptr_t ask_host(uintptr_t request, uintptr_t argument) {
    register uintptr_t first ARGUMENT(0) = request, second ARGUMENT(1) = argument;
    __asm__ volatile(TRAP : "+r"(first) : "r"(second) : "memory");
    return first;
}

void write_line(const char *line) {
    static const uintptr_t standard_output[] = {(uintptr_t) ":tt", 4, 3};
    uintptr_t file = ask_host(HOST_OPEN, (uintptr_t)standard_output), length = 0;
    while (line[length]) length++;
    ask_host(HOST_WRITE, (uintptr_t)(uintptr_t[]){file, (uintptr_t)line, length});
    ask_host(HOST_WRITE, (uintptr_t)(uintptr_t[]){file, (uintptr_t) "\n", 1});
}

static void exit_normally(void) {
#ifdef __aarch64__
    ask_host(HOST_EXIT, (uintptr_t)(uintptr_t[]){HOST_EXIT_NORMALLY, 0});
#else
    ask_host(HOST_EXIT, HOST_EXIT_NORMALLY);
#endif
}
