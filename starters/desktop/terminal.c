#define _DEFAULT_SOURCE

#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>

#define CTRL_C 3
#define ESCAPE 27

// `codes` are the system's for up, left, down and right.
static int arrow(const char *codes, int code) {
    for (int i = 0; i < 4; i++) {
        if (codes[i] == code) return "wasd"[i];
    }
    return KEY_NONE;
}

#ifdef _WIN32
#include <conio.h>
#include <io.h>
#include <windows.h>

static void take_over(void) {
    HANDLE screen = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode;
    if (GetConsoleMode(screen, &mode)) SetConsoleMode(screen, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
    // Ctrl-C then comes as a key, and the game can save.
    HANDLE keyboard = GetStdHandle(STD_INPUT_HANDLE);
    if (GetConsoleMode(keyboard, &mode)) SetConsoleMode(keyboard, mode & ~(DWORD)ENABLE_PROCESSED_INPUT);
}

static int next_key(int wait_ms) {
    if (!_isatty(0)) {
        int key = getchar();
        return key == EOF ? KEY_END : key;
    }
    if (!_kbhit()) Sleep((DWORD)wait_ms);
    int key = _kbhit() ? _getch() : KEY_NONE;
    return key == 0 || key == 0xE0 ? arrow("HKPM", _getch()) : key;
}
#else
#include <poll.h>
#include <termios.h>
#include <unistd.h>

static struct termios usual;

static void give_back(void) { tcsetattr(STDIN_FILENO, TCSANOW, &usual); }

static void take_over(void) {
    if (tcgetattr(STDIN_FILENO, &usual) != 0) return;
    struct termios raw = usual;
    // Without ISIG, Ctrl-C comes as a key, and the game can save.
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    atexit(give_back);
}

static int next_byte(int wait_ms) {
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    unsigned char key;
    if (poll(&keyboard, 1, wait_ms) <= 0) return KEY_NONE;
    return read(STDIN_FILENO, &key, 1) == 1 ? key : KEY_END;
}

static int next_key(int wait_ms) {
    int key = next_byte(wait_ms);
    if (key != ESCAPE) return key;
    // An arrow is an escape, a bracket and a letter.
    next_byte(0);
    return arrow("ADBC", next_byte(0));
}
#endif

void terminal_open(void) {
    take_over();
    // With room for a whole frame, the screen does not flicker.
    static char frame[1 << 16];
    setvbuf(stdout, frame, _IOFBF, sizeof frame);
    fputs("\033[2J", stdout);
}

int terminal_key(int wait_ms) {
    int key = next_key(wait_ms);
    return key == CTRL_C ? KEY_END : key;
}
