/* A Nintendo 64 without the Expansion Pak. */
MEMORY { ram : ORIGIN = 0x80000000, LENGTH = 4M }
__header_bytes = 0x1000;
INCLUDE in_ram.ld
