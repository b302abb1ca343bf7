// Runs a Nintendo 64 cartridge in Mupen64Plus, and prints its log: n64 ROM
// The emulator keeps its files in the current folder.
#define _GNU_SOURCE
#define M64P_CORE_PROTOTYPES
#include "log.h"

#include <byteswap.h>
#include <mupen64plus/m64p_config.h>
#include <mupen64plus/m64p_debugger.h>
#include <mupen64plus/m64p_frontend.h>
#include <pthread.h>
#include <stdint.h>
#include <unistd.h>

enum { API_VERSION = 0x020001, CACHED_INTERPRETER = 1, RAM_WORDS = 1 << 20 };

static void print_error(void *context, int level, const char *message) {
    if (level == M64MSG_ERROR) fprintf(stderr, "%s\n", message);
}

static void *watch(void *unused) {
    static uint32_t copy[RAM_WORDS + 1];
    for (;;) {
        usleep(200 * 1000);
        // The emulator keeps each word in this computer's byte order.
        const volatile uint32_t *ram = DebugMemGetPointer(M64P_DBG_PTR_RDRAM);
        for (size_t i = 0; ram && i < RAM_WORDS; i++) copy[i] = bswap_32(ram[i]);
        follow_log((const char *)copy, sizeof copy, stdout);
    }
    return NULL;
}

int main(int count, char **arguments) {
    static char rom[4 << 20];
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file || !fread(rom, 1, sizeof rom, file)) fail("usage: n64 ROM");

    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("XDG_DATA_HOME", ".", 1);
    m64p_handle settings;
    if (CoreStartup(API_VERSION, ".", NULL, NULL, print_error, NULL, NULL) ||
        ConfigOpenSection("Core", &settings) ||
        ConfigSetParameter(settings, "R4300Emulator", M64TYPE_INT, &(int){CACHED_INTERPRETER}) ||
        ConfigSetParameter(settings, "OnScreenDisplay", M64TYPE_BOOL, &(int){false}) ||
        // It would otherwise open this computer's camera, for a Game Boy's in a Transfer Pak.
        ConfigSetParameter(settings, "GbCameraVideoCaptureBackend1", M64TYPE_STRING, "") ||
        CoreDoCommand(M64CMD_ROM_OPEN, sizeof rom, rom)) {
        fail("the emulator refuses the cartridge");
    }

    pthread_t watcher;
    pthread_create(&watcher, NULL, watch, NULL);
    CoreDoCommand(M64CMD_EXECUTE, 0, NULL);
    fail("the emulator stopped");
}
