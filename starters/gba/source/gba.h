// As much of the console as the starter needs.
#pragma once

#include <stdint.h>

#define HALFWORDS(address) ((volatile uint16_t *)(address))
#define DISPLAY_CONTROL HALFWORDS(0x04000000)[0]
#define LAYER_CONTROL HALFWORDS(0x04000008)
// The x and y of each layer.
#define LAYER_SCROLL HALFWORDS(0x04000010)
#define LAYER_COLOURS HALFWORDS(0x05000000)
#define SPRITE_COLOURS HALFWORDS(0x05000200)
#define LAYER_TILES ((volatile uint32_t *)0x06000000)
#define SPRITE_TILES ((volatile uint32_t *)0x06010000)
// A map of 32 x 32 tiles in one of the 32 blocks of the layers' memory.
#define MAP(block) HALFWORDS(0x06000000 + 2048 * (block))
// Four halfwords for each of 128.
#define SPRITES HALFWORDS(0x07000000)

enum {
    KEY_A = 1, KEY_B = 2, KEY_SELECT = 4, KEY_START = 8,
    KEY_RIGHT = 16, KEY_LEFT = 32, KEY_UP = 64, KEY_DOWN = 128,
};

// The keys that are down, and those that went down in this frame.
extern uint16_t held_keys, pressed_keys;
// How often `next_frame` has returned.
extern uint32_t frames;

void start_interrupts(void);
// Sleeps until the screen has been drawn, and reads the keys.
void next_frame(void);
