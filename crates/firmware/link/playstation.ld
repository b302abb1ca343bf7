/* The PlayStation's 2 MiB, of which the first 64 KiB belong to the BIOS. */
MEMORY { ram : ORIGIN = 0x80010000 - 0x800, LENGTH = 2M - 64K + 0x800 }
__header_bytes = 0x800;
INCLUDE in_ram.ld
