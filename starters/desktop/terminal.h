// A screen and a keyboard that need no library. A game would put SDL or raylib in their place.
#ifndef TERMINAL_H
#define TERMINAL_H

enum { KEY_NONE = -1, KEY_END = -2 };

// Clears the screen and has keys come one by one, until the program exits.
void terminal_open(void);
// Waits so long for a key. The arrows come as w, a, s and d. Ctrl-C and the end of piped keys are KEY_END.
int terminal_key(int wait_ms);

#endif
