//! The map: the resident chunks at one pixel a block, with the player's place beside them.

use crate::art;
use crate::look::{Looks, Thing};
use crate::pictures::{Figure, Ground};
use crate::text::{self, COLUMNS, Ink, ROWS};
use crate::{sprites::Sprites, video};
use terrella::{ChunkPos, ChunkView, ColumnPos, Feature, LocalColumn, Tile, World};

/// Chunks along a side.
const SIDE: usize = 2 * crate::CONFIG.radius as usize + 1;
const RADIUS: i32 = crate::CONFIG.radius as i32;
/// The first column of characters to the right of the map.
const LEGEND: usize = 2 + 2 * SIDE;

pub struct Overview {
    corner: [i32; 2],
    /// A bit for each chunk that has been drawn, row by row.
    drawn: [u16; SIDE],
}

impl Overview {
    /// Covers the screen with paper, which is taken away wherever a chunk has been drawn.
    pub fn open(world: &World, player: ColumnPos) -> Self {
        text::paper(0..COLUMNS, 0..ROWS);
        text::write(LEGEND, 1, Ink::Dim, "x\nz");
        text::write(
            LEGEND + 1,
            1,
            Ink::Plain,
            format_args!("{:>8}\n{:>8}", player.x(), player.z()),
        );
        let biome = world.tile(player).and_then(|tile| world.terrain_blueprint().biome(tile.biome));
        for (row, word) in (6..9).zip(biome.map_or("", |biome| biome.name).split(['_', ' '])) {
            text::put_name(LEGEND, row, Ink::Bright, word);
        }
        text::write(LEGEND, 14, Ink::Dim, "free");
        let room = world.counters().room_bytes.unwrap_or(0);
        text::write(LEGEND, 15, Ink::Plain, format_args!("{room} B"));
        text::write(LEGEND, 18, Ink::Dim, "B back");
        text::write(1, ROWS - 1, Ink::Dim, format_args!("seed {}", world.seed()));
        let centre = world.centre();
        Self { corner: [centre.x() - RADIUS, centre.z() - RADIUS], drawn: [0; SIDE] }
    }

    /// Draws the chunk nearest the middle that is resident and not drawn yet, if there is one.
    pub fn draw_next(&mut self, world: &World, looks: &Looks) -> bool {
        let undrawn = (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (column, row)));
        let next = undrawn
            .filter(|&(column, row)| self.drawn[row] & 1 << column == 0)
            .filter_map(|(column, row)| {
                let pos =
                    ChunkPos::new(self.corner[0] + column as i32, self.corner[1] + row as i32);
                Some((column, row, pos.ok().filter(|&pos| world.is_resident(pos))?))
            })
            .min_by_key(|&(_, _, pos)| pos.distance(world.centre()));
        let Some((column, row, pos)) = next else { return false };
        self.drawn[row] |= 1 << column;
        for (quarter, rows) in pixels_of(world, looks, pos).iter().enumerate() {
            let (x, y) = (1 + 2 * column + quarter % 2, 1 + 2 * row + quarter / 2);
            video::put_overview_square(x, y, 4 * (row * SIDE + column) + quarter, rows);
            video::put_character(x, y, 0);
        }
        true
    }

    pub fn add_pin(&self, player: ColumnPos, sprites: &mut Sprites) {
        let at = [player.x() - 16 * self.corner[0], player.z() - 16 * self.corner[1]];
        sprites.add_figure(Figure::Pin, at);
    }
}

/// As much of a tile as the map shows. Reading all of it takes several times as long in a town.
fn sketch(chunk: &ChunkView, at: LocalColumn) -> Tile {
    let map = chunk.map_tile(at);
    if map.edited || map.feature == Some(Feature::Structure) { chunk.tile(at) } else { map.into() }
}

/// The four quarters of a chunk, lit from the north-west.
fn pixels_of(world: &World, looks: &Looks, pos: ChunkPos) -> [[[u8; 8]; 8]; 4] {
    let mut quarters = [[[0; 8]; 8]; 4];
    let Some(chunk) = world.chunk(pos) else { return quarters };
    let mut northern_levels = [None; 16];
    let mut western_level = None;
    let mut crowns = [0u16; 17];
    for at in LocalColumn::all() {
        let (x, z) = (usize::from(at.x()), usize::from(at.z()));
        let look = looks.of(&sketch(&chunk, at));
        let level = i32::from(look.level);
        let behind = [northern_levels[x], western_level.filter(|_| x > 0)];
        let slope: i32 = behind.into_iter().flatten().map(|other: i32| level - other).sum();
        (northern_levels[x], western_level) = (Some(level), Some(level));
        let (colours, shade) = match look.thing {
            Thing::Tall(_) => {
                crowns[z] |= 3 << x;
                crowns[z + 1] |= 3 << x;
                (art::WOODS, 1)
            }
            _ if look.is_water() || look.ground >= Ground::Paving => (look.ground as usize, 1),
            _ if crowns[z] & 1 << x != 0 => (art::WOODS, 0),
            _ => (look.ground as usize, (1 + slope.signum()) as usize),
        };
        quarters[z / 8 * 2 + x / 8][z % 8][x % 8] = art::MAP_COLOURS[colours][shade];
    }
    quarters
}
