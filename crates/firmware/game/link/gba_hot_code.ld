/* In place of the common list: it leaves the graphs of the other presets in ROM, which gives the rules
   their stack, and has room for what a planet and its creatures use most. */
*(.text.*5noise5value6scalar* .text.*5noise7simplex5point* .text.*7simplex6scalar9take_line*)
*(.text.*7simplex6scalar7add_row* .text.*3Fbm12sample_point* .text.*3Fbm4fill*)
*(.text.*9SiteGraph6cached* .text.*10ValleyNode3add* .text.*6planet7courses7add_row*)
*(.text.*7terrain8pipeline4grid* .text.*7terrain8pipeline4runs* .text.*10add_within* .text.*9lift_zone*)
*(.text.*14finish_columns* .text.*10finish_row* .text.*9under_sea* .text.*14spread_weather*)
*(.text.*8Pipeline6column* .text.*12water_beside* .text.*8Pipeline7habitat* .text.*7ZoneBox5holds*)
*(.text.*5zones6recall* .text.*11plant_trees* .text.*8Pipeline5plant* .text.*14biome_for_tree*)
*(.text.*8Checksum3add* .text.*3mem6memcpy* .text.*3mem6memset* .text.*11u32_div_rem* .text.*8__muldi3*)
*(.text.*__aeabi_memcpy* .text.*__aeabi_memclr* .text.*__aeabi_lmul* .text.*__aeabi_*idiv*)
*(.text.*8ChunkMap4find* .text.*4game*12on_interrupt*)
