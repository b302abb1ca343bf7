//! Where a structure may stand, and whether the ground there will have it.

use super::{Chance, Dungeon, Rect, footprint};
use crate::blueprint::{Model, PinDef, PinDetails, Placement, Places, Setting, Side, StructureDef};
use crate::chunk::{FEATURE_REACH, Placed};
use crate::terrain::params::{BLOCK, Params};
use bytemuck::{Pod, Zeroable};

/// The ground runs from a pinned structure's floor to its own height over so many blocks.
const PIN_MARGIN: i32 = 8;
/// A claim no wider than this can keep out of the aprons of a chunk's neighbours.
const LOCAL_SIDE: i32 = 16 - 2 * FEATURE_REACH;
/// A structure on a shore stands at most so many blocks above the water.
const SHORE_BLOCKS: u8 = 5;
/// The ground that is left over a structure in the rock.
const ROOF_BLOCKS: i32 = 3;

/// What is known of the ground of a claim.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Ground {
    /// The least and the greatest height.
    pub low: u8,
    pub high: u8,
    /// The first y above ground and water in its middle, and the biome there.
    pub surface: u8,
    pub biome: u8,
    /// The biome that its middle would have a little way inland.
    pub inland_biome: u8,
    /// The greatest height in the chunks that it lies in, and the level of their still water, if any.
    pub peak: u8,
    pub water: u8,
    /// The constants below.
    pub flags: u8,
    /// The sum of the ways from its middle to the columns of that water.
    pub waterward: [i16; 2],
}

impl Ground {
    pub const LAND: u8 = 1;
    pub const SEA: u8 = 2;
    /// A river, lake, road or town, or something that is built.
    pub const TAKEN: u8 = 4;

    pub fn unseen() -> Self {
        Self { low: u8::MAX, ..Self::zeroed() }
    }
}

/// How a structure stands on its site.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Stand {
    /// The first y above its sunken layers.
    y: u8,
    turns: u8,
    /// See [`Placed::detail`].
    detail: u8,
}

/// The squares in each of which a scattered structure tries one site.
#[derive(Clone, Copy)]
pub(in crate::terrain) struct Grid<'a> {
    structure: StructureDef<'a>,
    model: Model<'a>,
    pub row: u8,
    /// The blocks across a claim, and the chunks that it keeps from the sides of its square.
    claim_side: i32,
    inset_chunks: i32,
    /// The blocks across a square. They are whole chunks.
    pub side: i32,
}

/// The blocks around a scattered structure in which the ground is blended.
fn margin(model: &Model) -> i32 {
    let [width, _, depth] = model.size();
    FEATURE_REACH + i32::from(width.max(depth) / 16)
}

impl<'a> Grid<'a> {
    /// The grid of a row, if that is scattered.
    #[inline(never)]
    pub fn new(places: &Places<'a>, row: u8) -> Option<Self> {
        let (structure, model) = places.piece(row).filter(|(it, _)| it.placement.is_scattered())?;
        let [width, depth] = footprint(&model, 0);
        let claim_side = width.max(depth) + 2 * margin(&model);
        let is_dungeon = structure.placement == Placement::Entrance;
        let rooms = -Dungeon::extent(Rect::square([0; 2], width)).corner[0];
        let inset_chunks = if is_dungeon { (rooms + 15) >> 4 } else { 0 };
        let side = i32::from(structure.spacing).max(claim_side + 32 * inset_chunks);
        Some(Self { structure, model, row, claim_side, inset_chunks, side: (side + 15) & !15 })
    }

    /// Whether only the chunk that holds a site has to know of it.
    pub fn is_local(&self) -> bool {
        let is_deep =
            matches!(self.structure.placement, Placement::Underground | Placement::Entrance);
        self.claim_side <= LOCAL_SIDE && !is_deep
    }

    /// The site of a square. It lies in as few chunks as it can, since each has to be looked at.
    #[inline(never)]
    pub fn site(&self, params: &Params, square: [i32; 2]) -> Site<'a> {
        let hash = Chance::Site.at(params.trees, self.row.into(), square);
        let chunks = (self.claim_side + 15) >> 4;
        let places = (self.side >> 4) - 2 * self.inset_chunks - chunks + 1;
        let inset = if self.is_local() { FEATURE_REACH } else { 0 };
        let slack = 16 * chunks - self.claim_side - 2 * inset + 1;
        let corner = [0, 1].map(|axis| {
            let share = (hash >> (16 * axis) & 0xffff) as i32 * places;
            let chunk = self.inset_chunks + (share >> 16);
            square[axis] * self.side + 16 * chunk + inset + (((share & 0xffff) * slack) >> 16)
        });
        let Self { structure, model, row, .. } = *self;
        let hash = params.trees.hash2(hash as i32, 0);
        Site { structure, model, row, hash, pin: 0, claim: Rect::square(corner, self.claim_side) }
    }
}

/// A place where a structure may stand.
#[derive(Clone, Copy)]
pub(in crate::terrain) struct Site<'a> {
    structure: StructureDef<'a>,
    model: Model<'a>,
    row: u8,
    /// One more than the row of its pin, or else 0.
    pin: u8,
    /// Its top two bits are the turns.
    hash: u32,
    /// The ground that it shapes, however it is turned.
    pub claim: Rect,
}

impl<'a> Site<'a> {
    /// The site of a pin, if that has a structure.
    pub fn pinned(places: &Places<'a>, row: usize, pin: &PinDef) -> Option<Self> {
        let PinDetails { structure, facing, .. } = places.pins().get(row)?;
        let (pinned, (def, model)) = (row as u8 + 1, places.piece(structure?)?);
        let turns = facing.map_or(0, |facing| model.front().turns_to(facing));
        let claim = Rect::around([pin.x, pin.z], footprint(&model, turns)).grown(PIN_MARGIN);
        let hash = u32::from(turns) << 30;
        Some(Self { structure: def, model, row: structure?, pin: pinned, hash, claim })
    }

    /// The blocks around a piece in which the ground is blended.
    pub fn margin(placed: Placed, placement: Placement, model: &Model) -> i32 {
        match placement {
            _ if placed.pin().is_some() => PIN_MARGIN,
            Placement::UnderWater => 0,
            _ if placement.is_of_town() => 0,
            _ => margin(model),
        }
    }

    /// All columns in which it has blocks or shapes the ground.
    pub fn extent(&self) -> Rect {
        if self.structure.placement != Placement::Entrance {
            return self.claim;
        }
        Dungeon::extent(Rect::around(self.claim.middle(), footprint(&self.model, 0)))
    }

    pub fn placement(&self) -> Placement {
        self.structure.placement
    }

    pub fn is_at_home(&self, places: &Places, biome: u8) -> bool {
        let biomes = places.biomes(self.row);
        biomes.is_empty() || biomes.contains(&biome)
    }

    /// Whether what has been seen of the claim leaves any hope, so that the rest is worth a look.
    #[inline(never)]
    pub fn may_stand(&self, params: &Params, places: &Places, ground: &Ground) -> bool {
        let (height, sink) = (i32::from(self.model.size()[1]), i32::from(self.structure.sink));
        let (low, high) = (i32::from(ground.low), i32::from(ground.high));
        // From a floor halfway up, steps of one block lead through the margin to any such ground.
        let is_even = high - low <= 2 * margin(&self.model) + 2;
        let is_open_land = is_even
            && ground.flags == Ground::LAND
            && low > sink
            && high + height - sink <= params.get(Setting::Height);
        self.is_at_home(places, ground.biome)
            && match self.structure.placement {
                Placement::Underground => low - ROOF_BLOCKS > height,
                Placement::UnderWater => {
                    ground.flags == Ground::SEA
                        && is_even
                        && low > sink
                        && (high + height - sink) * BLOCK < params.sea
                }
                Placement::Summit => is_open_land && high * BLOCK >= params.landmark_height(),
                _ => is_open_land,
            }
    }

    /// How it stands on the ground of its whole claim, if it does.
    #[inline(never)]
    pub fn stand(&self, params: &Params, places: &Places, ground: &Ground) -> Option<Stand> {
        let (height, sink) = (i32::from(self.model.size()[1]), i32::from(self.structure.sink));
        let middle = (i32::from(ground.low) + i32::from(ground.high) + 1) / 2;
        let mut stand = Stand { y: middle as u8, turns: (self.hash >> 30) as u8, detail: self.pin };
        match self.structure.placement {
            _ if self.pin == 0 && !self.may_stand(params, places, ground) => return None,
            Placement::Entrance => {
                let y = if self.pin == 0 { middle } else { ground.surface.into() };
                let floor =
                    Dungeon::floor_under(places, self.row, y - sink, params.shore() / BLOCK);
                (stand.y, stand.detail) = (y as u8, floor?);
            }
            // It is built whole, even if the ground has to give way for that.
            _ if self.pin != 0 => {
                let highest = (params.get(Setting::Height) - height + sink).min(255);
                stand.y = i32::from(ground.surface).max(sink + 1).min(highest) as u8;
            }
            Placement::Underground => {
                let room = i32::from(ground.low) - ROOF_BLOCKS - height;
                stand.y = (1 + sink + (((self.hash & 0xffff) as i32 * room) >> 16)) as u8;
            }
            Placement::Summit if ground.high < ground.peak => return None,
            Placement::Shore if ground.water == 0 => return None,
            Placement::Shore if stand.y > ground.water.saturating_add(SHORE_BLOCKS) => return None,
            Placement::Shore => {
                let [x, z] = ground.waterward.map(i32::from);
                let pull = |side: &&Side| side.step()[0] * x + side.step()[1] * z;
                stand.turns = self.model.front().turns_to(*Side::ALL.iter().max_by_key(pull)?);
            }
            _ => {}
        }
        Some(stand)
    }

    /// Its note for the chunk with this corner.
    pub fn placed(&self, Stand { y, turns, detail }: Stand, origin: [i32; 2]) -> Placed {
        let rect = Rect::around(self.claim.middle(), footprint(&self.model, turns));
        let mut placed = Placed::structure(self.row, turns, rect.seen_from(origin).corner, y);
        let is_dungeon = self.placement() == Placement::Entrance;
        (placed.detail, placed.kind) =
            (detail, if is_dungeon { Placed::DUNGEON } else { placed.kind });
        placed.ending_at(rect.seen_from(origin).last())
    }
}
