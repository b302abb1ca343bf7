// A save in one file of a fixed size, through the plain calls that a console's SDK offers: open,
// seek, read, write and flush. Such a file behaves like battery SRAM, and needs no atomic rename.
#ifndef SAVE_FILE_H
#define SAVE_FILE_H

#include "terrella.h"

// Opens the file, or makes a blank one. On failure it returns false and errno says why.
bool save_file_open(const char *path, TerrellaMedium *medium);
void save_file_close(const TerrellaMedium *medium);

#endif
