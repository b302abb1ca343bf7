// What a C program needs of its machine. The lines that it prints are those of the Rust boards.
#ifndef BOARD_H
#define BOARD_H

#include "terrella.h"

// The program. A status other than OK is printed as a panic.
TerrellaStatus program(void);
// Runs the program and prints how it ended.
void run(void);
// Prints two texts and then a space and a number in hexadecimal.
void print(const char *kind, const char *name, uint32_t number);

// Each machine supplies these.
void write_line(const char *line);
extern const TerrellaMedium save_chip;

#define TRY(call) do { TerrellaStatus status_ = (call); if (status_) return status_; } while (0)

#endif
