//! What each step of generation charges to the budget, in units of about 100 cycles of a Game Boy
//! Advance. `cargo xtask targets --profile steps` compares them with the emulator. They decide
//! where a job pauses, and never what it makes.
//!
//! Steps in ARM code charge up to twice that, since they lose the most when a game runs them from ROM.

// The pipeline.
/// Moving on to the next stage.
pub const NEXT_STAGE: u32 = 4;
/// Beginning a job.
pub const PREPARE: u32 = 16;
/// Beginning a job near a control image.
pub const PREPARE_PAINTED: u32 = 50;
/// Reading the control images at one column.
pub const PAINT: u32 = 60;
/// The same in the second edition, where noise frays their edges.
pub const PAINT_FRAYED: u32 = 140;
/// Finding a block's tile in the plan.
pub const OPEN_PLAN: u32 = 24;
/// Drawing a stroke of the plan on one column.
pub const PLANNED_COLUMN: u32 = 5;
/// Reading one of its exits.
pub const EXIT_ROW: u32 = 3;
/// Measuring a row of nodes against a road's bed.
pub const BED_ROW: u32 = 24;
/// Drawing a node towards a bed, besides finding the sites around it.
pub const BED_NODE: u32 = 60;
/// Looking at one town of the plan.
pub const PLANNED_TOWN: u32 = 16;
/// Taking a point of cell space back to a block.
pub const UNWARP: u32 = 70;
/// Taking a block into cell space.
pub const WARP: u32 = 45;

// Fields at the nodes.
/// Three octaves of value noise over all nodes.
pub const NOISE_AT_NODES: u32 = 130;
/// Giving all nodes one value.
pub const FLAT_FIELD: u32 = 4;
/// Looking for the seams of a chunk.
pub const FIND_SEAMS: u32 = 18;
/// Taking in a seam, or keeping one.
pub const SEAM: u32 = 20;
/// Placing the nodes by the warp.
pub const PLACE_NODES: u32 = 42;
/// One node of the raster of cells.
pub const RASTER_NODE: u32 = 14;
/// One node of that raster under a warp.
pub const WARPED_RASTER_NODE: u32 = 50;
/// Smoothing one row of that raster.
pub const SMOOTH_ROW: u32 = 22;
/// Moisture from cells of its own at a node.
pub const SCATTERED_MOISTURE: u32 = 60;
/// Blending the sites around a node.
pub const GRAPH_NODE: u32 = 3;
/// Testing which nodes a triangle holds.
pub const FACET_SWEEP: u32 = 20;
/// Gathering what is known at the corners of a triangle.
pub const FACET: u32 = 8;

// Shaping the ground.
/// Copying the nodes to the columns under them.
pub const NODES_TO_GROUND: u32 = 14;
/// Interpolating a row of columns.
pub const SPREAD_ROW: u32 = 5;
/// One column of a flat region.
pub const REGION_COLUMN: u32 = 3;
/// One row of provinces.
pub const PROVINCE_ROW: u32 = 12;
/// The columns of one province in that row.
pub const PROVINCE_RUN: u32 = 3;
/// Noting the cells of the columns between four nodes.
pub const CELL_SQUARE: u32 = 14;
/// Measuring those columns against one site.
pub const CELL_RIVAL: u32 = 8;
/// Reading the cell that is noted for a column.
pub const NOTED_CELL: u32 = 1;
/// Finding where a column lies in cell space.
pub const COLUMN_PLACE: u32 = 4;
/// Adding the shifts to all nodes.
pub const SETTLE_NODES: u32 = 24;
/// Setting up one octave of a rectangle of hills.
pub const HILLS_CALL_OCTAVE: u32 = 35;
/// Settling a row that is interpolated between nodes.
pub const SETTLE_SMOOTH_ROW: u32 = 4;
/// Settling such a row under a control image.
pub const SETTLE_PAINTED_ROW: u32 = 30;
/// Settling a row that was laid column by column.
pub const SETTLE_ROW: u32 = 11;
/// Finding the range of moisture and temperature.
pub const CLIMATE_RANGE: u32 = 22;
/// Opening the tables for the lift.
pub const LIFT_START: u32 = 10;
/// Testing whether a zone lifts the chunk.
pub const LIFT_ZONE: u32 = 6;
/// Lifting a row of nodes by one zone.
pub const LIFT_ROW: u32 = 18;

// Courses.
/// Finding the cells around a chunk.
pub const VICINITY: u32 = 36;
/// Noting one site of those.
pub const VICINITY_SITE: u32 = 1;
/// Moving on to the next part of a site.
pub const COURSE_PART: u32 = 3;
/// Moving on to the next site.
pub const COURSE_SITE: u32 = 5;
/// Preparing a course for measuring.
pub const RULER: u32 = 20;
/// Clearing a row of marks.
pub const CLEAR_MARK_ROW: u32 = 4;
/// Finding the rows of marks to clear.
pub const CLEAR_MARKS: u32 = 10;
/// Marking one pin.
pub const PIN_MARK: u32 = 4;
/// A step that finds nothing to do.
pub const SKIP: u32 = 1;
/// Measuring all nodes against a course.
pub const MEASURE_NODES: u32 = 65;
/// Finding those that lie in its valley.
pub const VALLEY: u32 = 24;
/// Drawing one of them towards the course.
pub const VALLEY_SHIFT: u32 = 3;
/// Measuring the 16 columns between four nodes.
pub const MARK_SQUARE: u32 = 28;
/// Marking one of them.
pub const MARK_COLUMN: u32 = 4;
/// Finding that a course passes such a square by.
pub const MISS_SQUARE: u32 = 7;
/// Testing whether an edge comes near the chunk.
pub const EDGE_BOUNDS: u32 = 6;
/// Finding the ends of its strokes.
pub const EDGE_JOINTS: u32 = 8;

// Columns and what grows on them.
/// Beginning a row, and finding the sea beside it.
pub const COLUMN_ROW: u32 = 5;
/// Interpolating the moisture or the temperature along it.
pub const CLIMATE_ROW: u32 = 4;
/// Moving on after a column or a run.
pub const COLUMN_STEP: u32 = 2;
/// Finding the water on a column.
pub const COLUMN: u32 = 6;
/// Looking for water beside a column.
pub const BANK: u32 = 3;
/// Asking for the patch of a column.
pub const COLUMN_PATCH: u32 = 2;
/// Finding the house of a plot.
pub const HOUSE_PLOT: u32 = 5;
/// Testing the ground around that house.
pub const HOUSE_YARD: u32 = 30;
/// Finding the zone of a run.
pub const RUN_ZONE: u32 = 8;
/// Testing its climate.
pub const RUN_BOUNDS: u32 = 4;
/// Beginning a run of plain columns.
pub const RUN: u32 = 3;
/// Two columns of a run.
pub const RUN_PAIR: u32 = 1;
/// Testing whether they hold resources.
pub const RESOURCE_PAIR: u32 = 1;
/// Choosing a resource from the table.
pub const GROWTH: u32 = 12;
/// Testing whether a column holds a resource.
pub const RESOURCE_HASH: u32 = 1;
/// Emptying the list of overhanging trees.
pub const CLEAR_OVERHANG: u32 = 6;
/// Testing which plots of a row may hold a tree.
pub const PLOT_ROW: u32 = 5;
/// Testing the ground of one of those.
pub const TREE_PLOT: u32 = 2;
/// Finding the climate under that tree.
pub const TREE_CLIMATE: u32 = 7;
/// Searching the recent zones.
pub const RECENT_ZONES: u32 = 4;
/// Testing a row of the zone table.
pub const ZONE_ROW: u32 = 3;
/// Keeping the zone that was found.
pub const ZONE_FOUND: u32 = 24;

// Landforms.
/// A site of a continent, besides its land noise.
pub const CONTINENT_SITE: u32 = 65;
/// A site of a province, besides its land noise.
pub const PROVINCE_SITE: u32 = 15;
/// A site of the landform of cells.
pub const CELL_SITE: u32 = 50;
/// The dome of a cell at a node.
pub const DOME: u32 = 25;
/// Looking a patch up in its cache.
pub const RECALL_PATCH: u32 = 1;
/// A patch from Simplex noise.
pub const SIMPLEX_PATCH: u32 = 16;
/// A patch from an MD5.
pub const REGION_PATCH: u32 = 130;

// The graph of sites.
/// Looking a fact up in the cache.
pub const RECALL: u32 = 2;
/// Putting a fact into the cache.
pub const REMEMBER: u32 = 4;
/// So many sites are emptied for one unit.
pub const SITES_FORGOTTEN_A_UNIT: u32 = 8;
/// Gathering the sites around a Poisson dart.
pub const POISSON_RIVALS: u32 = 14;
/// Throwing the darts of a cell.
pub const POISSON_DARTS: u32 = 20;
/// Opening the table of pins.
pub const OPEN_PINS: u32 = 6;
/// Reading one pin.
pub const PIN_ROW: u32 = 2;
/// Choosing the diagonal of a quad.
pub const DELAUNAY: u32 = 6;
/// Testing the two triangles of a quad.
pub const QUAD: u32 = 10;
/// Dividing by the area of a triangle.
pub const TRIANGLE_AREA: u32 = 6;
/// Finding the nearest of nine sites.
pub const NEAREST_SITE: u32 = 9;
/// Finding those that may be nearest within a box.
pub const RIVALS: u32 = 14;
/// Weighing one way for water to leave a site.
pub const DRAIN_LINK: u32 = 2;
/// Asking the neighbours of a site where they drain.
pub const INFLOWS: u32 = 6;
/// Testing a site for a spring.
pub const RAIN: u32 = 4;
/// One step of the walk upstream.
pub const UPSTREAM_STEP: u32 = 2;
/// Dividing a cell into its district.
pub const DISTRICT_OF: u32 = 10;
/// Looking a district up in its cache.
pub const RECALL_DISTRICT: u32 = 3;
/// Picking a site to try for a town.
pub const TOWN_ATTEMPT: u32 = 10;
/// Testing whether a district lies between two pins.
pub const PIN_ROUTE: u32 = 6;
/// Finding the roads that a district's flood has left at a site.
pub const SUBURB_ROADS: u32 = 12;
/// Weighing one way for a road to go on.
pub const ROAD_LINK: u32 = 5;
/// Following a known road, besides a unit for each step.
pub const ROAD_PATH: u32 = 6;
/// Choosing the next cell of a road, besides its rows.
pub const ROAD_SCAN: u32 = 10;
/// Scanning a row of cells for that.
pub const ROAD_SCAN_ROW: u32 = 6;

// Searches.
/// Moving on to the next place of a ring.
pub const RING_STEP: u32 = 8;
/// Looking through the columns of a chunk.
pub const SCAN_CHUNK: u32 = 150;
/// Looking through a stretch of an image's row.
pub const SCAN_PIXELS: u32 = 60;
/// Finding the cell in the middle of a chunk.
pub const PROMISE: u32 = 20;

// A planet's slow fields.
/// The plates and the continents at one place.
pub const CRUST: u32 = 150;
/// The coast of a finite world at one place.
pub const WORLD_EDGE: u32 = 45;
/// The temperature and the moisture at one place.
pub const CLIMATE: u32 = 75;
/// The mountains, hills and mesas at one place.
pub const HIGHLANDS: u32 = 100;
/// The ranges upwind of one place, with its peaks.
pub const RAIN_SHADOW: u32 = 120;
/// The coves of the coast at one place.
pub const COVES: u32 = 26;

// Working out a plate.
/// Taking any step of a pass.
pub const PLATE_PASS: u32 = 8;
/// Finding the plate of a cell.
pub const PLATE_OF: u32 = 45;
/// Testing whether a cell lies beside the plate.
pub const PLATE_NEIGHBOURS: u32 = 6;
/// A site's height and diagonal, besides its slow fields.
pub const SITE: u32 = 34;
/// Looking at all the neighbours of a site.
pub const PLATE_LINKS: u32 = 20;
/// Handing something on from one site to the next.
pub const PLATE_STEP: u32 = 5;
/// Looking through all the cells of the window.
pub const SCAN_PLATE: u32 = 170;
/// Choosing the level of a site.
pub const SITE_LEVEL: u32 = 18;
/// Choosing its bank, and whether it has a town.
pub const SETTLE_SITE: u32 = 36;
/// Weighing all the ways for a road to go on from a site.
pub const ROAD_LINKS: u32 = 40;
/// Copying a row of the window to the cache.
pub const KEEP_PLATE_ROW: u32 = 50;

// A planet's chunks.
/// Finding the parts of its memory.
pub const PLANET_VIEW: u32 = 12;
/// Four octaves of value noise over all nodes.
pub const PLANET_NOISE: u32 = 170;
/// Blending the lattice for a row of nodes.
pub const REGION_ROW: u32 = 34;
/// The natural ground of a node on land.
pub const NATURAL_NODE: u32 = 32;
/// The same under the sea.
pub const SEA_NODE: u32 = 12;
/// Gathering the sites of a quad.
pub const PLANET_QUAD: u32 = 26;
/// Laying out all its courses.
pub const LAY_OUT_QUAD: u32 = 200;
/// Looking through those for one that comes near.
pub const SCAN_QUAD: u32 = 12;
/// Preparing a course for measuring.
pub const PLANET_COURSE: u32 = 24;
/// Taking a course into account at a node.
pub const VALLEY_NODE: u32 = 13;
/// Finding that a course passes a node by.
pub const FAR_NODE: u32 = 4;
/// Marking the 16 columns between four nodes.
pub const PLANET_MARK_SQUARE: u32 = 66;
/// Giving a node its final height and climate.
pub const CUT_NODE: u32 = 11;
/// Looking for road in a row of columns, and laying one column of it.
pub const PAVE_ROW: u32 = 10;
pub const PAVE_COLUMN: u32 = 4;
/// Gathering the floors of the valleys at all nodes.
pub const FLOORS: u32 = 10;
/// Noting how volcanic each node is.
pub const ASH: u32 = 36;
/// Digging a row of the trench into a cave.
pub const TRENCH_ROW: u32 = 125;
/// Looking for that trench and for a landmark.
pub const DIG_AND_CROWN: u32 = 12;

// Slopes.
/// Measuring a row of squares.
pub const SLOPE_ROW: u32 = 21;
/// Blending the slope at one column.
pub const COLUMN_SLOPE: u32 = 3;
/// Testing the slopes around a run.
pub const SLOPE_CORNERS: u32 = 5;

/// Finding the lowest of so many queued cells.
pub const fn queue_scan(cells: u16) -> u32 {
    4 + cells as u32 / 2
}

/// One axis of the warp at so many nodes.
pub const fn warp_field(nodes: usize) -> u32 {
    65 + 2 * nodes as u32
}

/// The detail noise at so many nodes.
pub const fn detail_field(nodes: usize) -> u32 {
    80 + 9 * nodes as u32
}

/// One sample of value noise.
pub const fn value_sample(octaves: i32) -> u32 {
    4 + 6 * octaves as u32
}

/// One sample of Simplex noise.
pub const fn simplex_sample(octaves: i32) -> u32 {
    11 * octaves as u32
}

/// One row of a rectangle of hills.
pub const fn hills_row(octaves: u32, width: usize) -> u32 {
    (1 + octaves) * width as u32 / 2 + 1
}

/// Adding a site to a flood that has so many members.
pub const fn flood_site(members: usize) -> u32 {
    3 + members as u32 / 3
}

// Structures.
/// Beginning to look for the towns near a place.
pub const FIND_TOWNS: u32 = 55;
/// About what that takes in all if there is one.
pub const FIND_TOWNS_AT_MOST: u32 = 250;
/// Looking through a planet's sites for any town nearby.
pub const RULE_OUT_TOWNS: u32 = 20;
/// Reading a row of the structures and working out its grid.
pub const GRID: u32 = 20;
/// Going through the sites that were worked out last.
pub const RECALL_PLOTS: u32 = 10;
/// Working out the site of one square of that grid.
pub const STRUCTURE_SITE: u32 = 32;
/// Working out the site of a pin.
pub const PINNED_SITE: u32 = 20;
/// Looking a claim up among those that were measured.
pub const RECALL_CLAIM: u32 = 30;
/// Measuring the middle of a claim, besides finding its biome.
pub const MEASURE_MIDDLE: u32 = 15;
/// Measuring one column of a claim.
pub const MEASURE_COLUMN: u32 = 3;
/// Measuring a row of the chunk around it.
pub const MEASURE_AROUND_ROW: u32 = 40;
/// Deciding how a structure stands on measured ground.
pub const JUDGE_SITE: u32 = 110;
/// Finding the columns of a row that one town covers, and clearing them.
pub const TOWN_ROW: u32 = 45;
pub const CLEAR_ROW: u32 = 24;
/// Paving one column of a street.
pub const STREET_COLUMN: u32 = 45;
/// Deciding whether to try one thing on a lot.
pub const LOT_TASK: u32 = 20;
/// Passing a column that cannot be built on.
pub const TAKEN_LOT: u32 = 5;
/// Testing whether a column of a lot is free and level.
pub const LOT_COLUMN: u32 = 1;
/// Going through the structures for a lot, and considering one row of them.
pub const LOT_ROWS: u32 = 30;
pub const LOT_ROW: u32 = 4;
/// Testing the ground before a building's door.
pub const LOT_DOOR: u32 = 40;
/// About what it takes to find a building for a lot.
pub const LOT: u32 = 400;
/// Looking along one line for a place for a harbour.
pub const HARBOUR_ROW: u32 = 60;
/// Reading a piece's row and model.
pub const OPEN_PIECE: u32 = 12;
/// Levelling one column.
pub const LEVEL_COLUMN: u32 = 5;
/// Finding the piece that stands on a column.
pub const BUILT_COLUMN: u32 = 35;
/// Finding that none does.
pub const YARD_COLUMN: u32 = 8;
