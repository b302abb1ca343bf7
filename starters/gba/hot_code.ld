/* The functions in which a chunk's cycles go, by parts of their mangled names. From the internal
   RAM they run with no wait states. */
*(.text.*5noise5value* .text.*5noise7simplex6sample* .text.*5noise7simplex8line_sum*)
*(.text.*3Fbm12sample_point* .text.*3Fbm4fill* .text.*8terrella4hash*)
*(.text.*7terrain8pipeline4grid* .text.*7terrain8pipeline4runs* .text.*7terrain8pipeline4lift*)
*(.text.*9lay_hills* .text.*10add_within* .text.*10fill_nodes* .text.*12fill_climate*)
*(.text.*14noise_at_nodes* .text.*14graph_at_nodes* .text.*14finish_columns*)
*(.text.*8Pipeline7habitat* .text.*5zones12choose_again* .text.*11plant_trees* .text.*6Params5grown*)
*(.text.*18with_slim_resource* .text.*9SiteGraph7nearest* .text.*8Checksum3add*)
*(.text.*3mem6memcpy* .text.*3mem6memset* .text.*11u32_div_rem* .text.*8__muldi3*)
*(.text.*__aeabi_memcpy* .text.*__aeabi_memclr* .text.*__aeabi_lmul* .text.*__aeabi_*idiv*)
