// Draws the world from above, at 16 x 16 pixels a tile.
#pragma once

#include <terrella.h>

// A step takes so many frames.
enum { STEP_FRAMES = 8 };

// Someone who stands on the tile (x, z), or is stepping to it.
typedef struct Walker {
    int32_t x, z;
    // The way that they face.
    int16_t east, south;
    int32_t frames_to_go;
} Walker;

void view_start(void);
// Shows a text at the foot of the screen. The font has only letters.
void view_say(const char *text);
// Finds the world's ids of the blocks that have a picture.
void view_adopt(const TerrellaWorld *world);
// Draws at most so many of the tiles around the player that are missing or have changed.
void view_draw(TerrellaWorld *world, const Walker *player, int tiles);
// Scrolls to the player, and shows both. `other` may be null. Call it between two frames.
void view_follow(const Walker *player, const Walker *other);
