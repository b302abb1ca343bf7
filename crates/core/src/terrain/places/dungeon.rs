//! A dungeon: an entrance over a stack of stairs, and around their foot a grid of rooms.
//!
//! Each room has a door to a neighbour that is nearer to the stairs, which connects them all. A few
//! more doors make loops.

use super::{Chance, Choice, Piece, Rect};
use crate::blueprint::{MAX_ROOM_SIDE, Model, Placement, Places, Side};
use crate::{ChunkPos, hash::Key};
use core::ops::Range;

/// No room lies more steps than this from the landing.
const RADIUS_ROOMS: i32 = 3;
/// So many of 256 walls between rooms get a door that is not needed.
const EXTRA_DOORS: u32 = 40;
/// The ground that is left over the rooms, and the most that the stairs lead down.
const ROOF_BLOCKS: i32 = 5;
const MAX_DESCENT_BLOCKS: i32 = 64;

pub(in crate::terrain) struct Dungeon<'p, 'a> {
    places: &'p Places<'a>,
    trees: Key,
    entrance: &'p Piece<'a>,
    /// The entrance's corner in the world.
    origin: [i32; 2],
    floor: i32,
}

/// The pieces of one kind in the dungeon that has this row.
fn pieces<'a>(
    places: &Places<'a>,
    row: u8,
    wanted: Placement,
) -> impl Iterator<Item = u8> + use<'a> {
    let namesake = places.namesake(row);
    let rows =
        places.outline().filter(move |&(_, it, first)| it == wanted && Some(first) == namesake);
    rows.map(|(row, ..)| row)
}

impl<'p, 'a> Dungeon<'p, 'a> {
    pub fn new(
        places: &'p Places<'a>,
        trees: Key,
        chunk: ChunkPos,
        entrance: &'p Piece<'a>,
        floor: u8,
    ) -> Self {
        let [x, z] = entrance.corner;
        let origin = [chunk.corner().x() + x, chunk.corner().z() + z];
        Self { places, trees, entrance, origin, floor: floor.into() }
    }

    /// All columns that a dungeon with this entrance may have rooms under.
    pub fn extent(entrance: Rect) -> Rect {
        entrance.grown(RADIUS_ROOMS * entrance.size[0])
    }

    /// The y of the rooms' lowest layer, if stairs can lead there from an entrance whose own lies at
    /// `bottom`. No land is lower than the `shore`, so rooms below that need no look at their ground.
    pub fn floor_under(places: &Places, row: u8, bottom: i32, shore: i32) -> Option<u8> {
        let height = |row| places.piece(row).map_or(0, |(_, model)| i32::from(model.size()[1]));
        let first = |wanted| pieces(places, row, wanted).next().map(height);
        let (stairs, landing) = (first(Placement::Stairs)?.max(1), first(Placement::Landing)?);
        let tallest = pieces(places, row, Placement::Room).map(height).fold(landing, i32::max);
        let mut floor = bottom - landing;
        while floor + tallest + ROOF_BLOCKS > bottom.min(shore) && floor > stairs {
            floor -= stairs;
        }
        (floor >= 1 && bottom - floor <= MAX_DESCENT_BLOCKS).then_some(floor as u8)
    }

    /// Visits the pieces over a column of the chunk that may have blocks within `ys`.
    pub fn each_piece(&self, at: [i32; 2], ys: Range<i32>, visit: &mut dyn FnMut(&Piece<'a>)) {
        let entrance = self.entrance;
        let has_rooms = ys.start < self.floor + i32::from(MAX_ROOM_SIDE) && ys.end > self.floor;
        if entrance.rect().gap(at) > 0 {
            let side = entrance.rect().size[0].max(1);
            let cell = || [0, 1].map(|axis| (at[axis] - entrance.corner[axis]).div_euclid(side));
            if let Some(room) = has_rooms.then(|| self.room(cell(), side)).flatten() {
                visit(&room);
            }
            return;
        }
        if ys.start < entrance.bottom
            && let Some(landing) = self.of_shaft(Placement::Landing)
            && let Some(mut stairs) = self.of_shaft(Placement::Stairs)
        {
            visit(&Piece { open: self.doors([0, 0]), ..landing });
            stairs.bottom += landing.height();
            while stairs.bottom < entrance.bottom.min(ys.end) {
                visit(&stairs);
                stairs.bottom += stairs.height().max(1);
            }
        }
        visit(entrance);
    }

    fn of_shaft(&self, wanted: Placement) -> Option<Piece<'a>> {
        let row = pieces(self.places, self.entrance.row, wanted).next()?;
        let (structure, model) = self.places.piece(row)?;
        Some(Piece { structure, model, row, bottom: self.floor, ..*self.entrance })
    }

    #[inline(never)]
    fn room(&self, cell: [i32; 2], side: i32) -> Option<Piece<'a>> {
        if !self.has_room(cell) {
            return None;
        }
        let (open, hash) = (self.doors(cell), self.hash(Chance::Room, 0, cell));
        let mut choice = Choice::new(hash);
        for row in pieces(self.places, self.entrance.row, Placement::Room) {
            let (structure, model) = self.places.piece(row)?;
            let mut turns = (0..4).map(|turns| (turns + (hash >> 30) as u8) & 3);
            if let Some(turns) = turns.find(|&turns| joins_all(&model, turns, open)) {
                choice.offer((row, turns), structure.weight);
            }
        }
        let (row, turns) = choice.chosen?;
        let (structure, model) = self.places.piece(row)?;
        let corner = [0, 1].map(|axis| self.entrance.corner[axis] + cell[axis] * side);
        Some(Piece { structure, model, row, turns, open, corner, bottom: self.floor })
    }

    fn hash(&self, chance: Chance, nth: i32, [x, z]: [i32; 2]) -> u32 {
        chance.at(self.trees, nth, [self.origin[0] + x, self.origin[1] + z])
    }

    /// Only the outermost rooms may be missing, and no other has its way in through one of those.
    fn has_room(&self, cell: [i32; 2]) -> bool {
        let steps = cell[0].abs() + cell[1].abs();
        steps < RADIUS_ROOMS || steps == RADIUS_ROOMS && self.hash(Chance::Room, 0, cell) & 1 != 0
    }

    /// The neighbour by which a room is reached.
    fn parent(&self, cell @ [x, z]: [i32; 2]) -> [i32; 2] {
        let goes_along_x = z == 0 || x != 0 && self.hash(Chance::Room, 0, cell) & 2 != 0;
        if goes_along_x { [x - x.signum(), z] } else { [x, z - z.signum()] }
    }

    /// A bit for each [`Side`] on which a room has a door.
    fn doors(&self, cell: [i32; 2]) -> u8 {
        let (parent, mut doors) = (self.parent(cell), 0);
        for &side in Side::ALL {
            let other = [0, 1].map(|axis| cell[axis] + side.step()[axis]);
            let is_open = other == parent
                || self.has_room(other)
                    && (self.parent(other) == cell
                        || self.hash(Chance::Link, side as i32 & 1, cell.min(other)) >> 24
                            < EXTRA_DOORS);
            doors |= u8::from(is_open) << side as u8;
        }
        doors
    }
}

/// Whether a turned model has a connector on each of the `open` sides.
fn joins_all(model: &Model, turns: u8, open: u8) -> bool {
    Side::ALL.iter().all(|&side| open >> side.turned(turns) as u8 & 1 == 0 || model.joins(side))
}
