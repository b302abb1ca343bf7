// The pictures, their colours and a font.
#pragma once

// Each has 16 x 16 pixels, in the four tiles from 4 times its number.
typedef enum Picture {
    NOTHING,
    TREE, FIR, BUSH, ROCK, FLOWERS,
    CACTUS, WINDOW, DOOR, SIDES, BANKS,
    CORNERS, TUFTS, SPECKS, WAVES, BOARDS,
    SHINGLES, FRONT, BACK, SIDE, STRIDE,
    PICTURES,
} Picture;

// The tile of the letter A. The other capitals follow, and then a blank.
enum { FIRST_LETTER = 4 * PICTURES, BLANK = 26 };
// The sprites' two palettes.
enum { OWN_COAT, FRIENDS_COAT };

void load_art(void);
// Makes a palette in which a ground's picture has this colour, which is written as 0xRRGGBB.
void load_ground_colour(int palette, int colour);
