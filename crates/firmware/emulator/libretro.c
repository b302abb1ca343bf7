// Runs a program in the libretro core that this is linked with, and prints its log: libretro PROGRAM
// The core keeps its files in the current folder, and looks there for a BIOS.
#define _GNU_SOURCE
#include "log.h"

#include <libretro-common/libretro.h>
#include <unistd.h>

static void ignore_message(enum retro_log_level level, const char *format, ...) {}
static void ignore_picture(const void *pixels, unsigned width, unsigned height, size_t pitch) {}
static void ignore_sample(int16_t left, int16_t right) {}
static size_t ignore_samples(const int16_t *samples, size_t count) { return count; }
static void poll_keys(void) {}
static int16_t no_key(unsigned port, unsigned device, unsigned index, unsigned id) { return 0; }

static bool answer(unsigned question, void *data) {
    switch (question) {
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY: *(const char **)data = "."; return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = ignore_message;
        return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT: return true;
    default: return false;
    }
}

int main(int count, char **arguments) {
    if (count != 2) fail("usage: libretro PROGRAM");
    // The cores print notes of their own.
    FILE *output = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    retro_set_environment(answer);
    retro_set_video_refresh(ignore_picture);
    retro_set_audio_sample(ignore_sample);
    retro_set_audio_sample_batch(ignore_samples);
    retro_set_input_poll(poll_keys);
    retro_set_input_state(no_key);
    retro_init();
    if (!retro_load_game(&(struct retro_game_info){.path = arguments[1]})) {
        fail("the core refuses the program");
    }
    // DeSmuME shows its RAM only in a saved state.
    size_t bytes = retro_serialize_size();
    char *state = calloc(bytes + 1, 1);
    for (;;) {
        for (int frame = 0; frame < 60; frame++) retro_run();
        if (!retro_serialize(state, bytes)) fail("the core does not save its state");
        follow_log(state, bytes, output);
    }
}
