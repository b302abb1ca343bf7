#include "gba.h"

#include <terrella.h>

#define DISPLAY_STATUS HALFWORDS(0x04000004)[0]
#define RELEASED_KEYS HALFWORDS(0x04000130)[0]
#define ENABLED_INTERRUPTS HALFWORDS(0x04000200)[0]
#define RAISED_INTERRUPTS HALFWORDS(0x04000202)[0]
#define INTERRUPTS_ARE_ON HALFWORDS(0x04000208)[0]
#define INTERRUPTS_FOR_THE_BIOS HALFWORDS(0x03007FF8)[0]
#define INTERRUPT_HANDLER (*(void (*volatile *)(void))0x03007FFC)

uint16_t held_keys, pressed_keys;
uint32_t frames;

// The BIOS calls it as ARM code.
__attribute__((target("arm"), section(".iwram"))) static void on_interrupt(void) {
    uint16_t flags = RAISED_INTERRUPTS & ENABLED_INTERRUPTS;
    RAISED_INTERRUPTS = flags;
    INTERRUPTS_FOR_THE_BIOS |= flags;
    terrella_gba_link_interrupt(flags);
}

void start_interrupts(void) {
    INTERRUPT_HANDLER = on_interrupt;
    DISPLAY_STATUS = 8;  // One at the end of each frame.
    ENABLED_INTERRUPTS = 1;
    INTERRUPTS_ARE_ON = 1;
}

void next_frame(void) {
    __asm__ volatile("swi 5" ::: "r0", "r1", "r2", "r3", "memory");
    uint16_t keys = ~RELEASED_KEYS;
    pressed_keys = keys & ~held_keys;
    held_keys = keys;
    frames++;
}

// The compiler copies and clears structs with these two, and no C library is linked.

void *memcpy(void *into, const void *from, size_t bytes) {
    while (bytes--) ((volatile char *)into)[bytes] = ((const char *)from)[bytes];
    return into;
}

void *memset(void *into, int value, size_t bytes) {
    while (bytes--) ((volatile char *)into)[bytes] = value;
    return into;
}
