/* The DS's main RAM, below the copy of the header that the firmware leaves at its top. */
MEMORY { ram : ORIGIN = 0x02000000, LENGTH = 3M }
__header_bytes = 0x200;
INCLUDE in_ram.ld
