/* The functions in which a chunk's cycles go, by parts of their mangled names. From the internal
   RAM they run with no wait states. */
*(.text.*5noise5value* .text.*5noise7simplex* .text.*5noise6octave* .text.*5noise7lattice*)
*(.text.*5noise3fbm* .text.*8terrella4hash*)
*(.text.*7terrain5sheet4grid* .text.*7terrain5sheet4runs* .text.*7terrain5sheet6ground*)
*(.text.*7terrain5sheet4lift* .text.*8Workshop14finish_columns* .text.*8Workshop7habitat*)
*(.text.*8Workshop11plant_trees* .text.*5zones12choose_again* .text.*4Plan5grown*)
*(.text.*3mem6memcpy* .text.*3mem6memset* .text.*11u32_div_rem* .text.*8__muldi3* .text.*8int_sqrt*)
*(.text.*__aeabi_memcpy* .text.*__aeabi_memclr* .text.*__aeabi_lmul* .text.*__aeabi_*idiv*)
*(.text.*11plant_trees* .text.*4Land7nearest* .text.*7terrain5sheet6fields* .text.*8Checksum3add*)
