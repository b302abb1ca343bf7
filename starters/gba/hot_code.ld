/* The functions that save the most cycles of a chunk for their size, by parts of their mangled names.
   From the internal RAM they run with no wait states. */

/* Noise. */
*(.text.*5noise5value6scalar* .text.*5noise7simplex5point* .text.*7simplex6scalar9take_line*)
*(.text.*7simplex6scalar7add_row* .text.*3Fbm12sample_point* .text.*3Fbm4fill*)
/* The graph of sites, its courses, and a planet's valleys. */
*(.text.*9SiteGraph6cached* .text.*5Facet4span* .text.*5Facet9span_node* .text.*13scan_vicinity*)
*(.text.*5seams4find* .text.*5seams9make_room* .text.*10note_cells* .text.*15columns_in_cell*)
*(.text.*5Ruler13measure_nodes* .text.*12sides_missed* .text.*5Ruler11shift_nodes*)
*(.text.*5Ruler11mark_square* .text.*5Ruler10mark_water* .text.*5Ruler9mark_town*)
*(.text.*10ValleyNode3add* .text.*6planet7courses7add_row*)
/* Ground, columns and trees. */
*(.text.*7terrain8pipeline4grid* .text.*7terrain8pipeline4runs* .text.*10add_within* .text.*9lift_zone*)
*(.text.*14finish_columns* .text.*10finish_row* .text.*9under_sea* .text.*14spread_weather*)
*(.text.*8Pipeline6column* .text.*12water_beside* .text.*8Pipeline7habitat* .text.*7ZoneBox5holds*)
*(.text.*5zones6recall* .text.*11plant_trees* .text.*8Pipeline5plant* .text.*14biome_for_tree*)
/* Saving, and the compiler's routines. */
*(.text.*8Checksum3add* .text.*3mem6memcpy* .text.*3mem6memset* .text.*11u32_div_rem* .text.*8__muldi3*)
*(.text.*__aeabi_memcpy* .text.*__aeabi_memclr* .text.*__aeabi_lmul* .text.*__aeabi_*idiv*)
