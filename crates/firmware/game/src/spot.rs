//! All that the game keeps of a column: how it looks from outside and from inside, and who may pass.
//!
//! Open land is read as a [`Tile`]. Buildings and dungeons are read from their blocks.

use crate::look::{HOUSE_BLOCKS, Look, Looks, Thing, is_puddle};
use crate::material::{Form, Material};
use crate::pictures::{Ground, Prop};
use terrella::{
    BiomeId, Block, ChunkView, ColumnPos, Face, Feature, LocalColumn, MapTile, Tile, World,
};

/// The blocks that are read of a building, from the one under the feet up.
const BUILDING_BLOCKS: usize = 20;
/// The same of a room: its floor, and up to where lamps hang.
const ROOM_BLOCKS: usize = 5;
/// The light that falls out of a house's door.
const DOOR_LAMP: u8 = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    Walk,
    Row,
    /// A step here leads down into a dungeon, or out of it.
    Stairs,
    Blocked,
    /// It also stops light.
    Wall,
}

/// What hides a column's inside until the player is under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Sky,
    Roof,
    Stone,
}

/// Under the open sky, the outside is the inside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub outside: Look,
    pub inside: Look,
    pub outside_lamp: u8,
    pub inside_lamp: u8,
    pub passage: Passage,
    pub cover: Cover,
    /// What shows of its southern side, if it is a building's wall.
    pub front: Option<Prop>,
}

/// The level of a dungeon that the player is on.
#[derive(Clone, Copy)]
pub struct Depth {
    /// The y of the player's feet.
    pub y: u8,
    /// Where the player came down.
    pub stairs: ColumnPos,
}

impl Spot {
    pub const OPEN_SEA: Self = Self::open(Look::OPEN_SEA, 0, Passage::Row);

    const fn open(look: Look, lamp: u8, passage: Passage) -> Self {
        Self {
            outside: look,
            inside: look,
            outside_lamp: lamp,
            inside_lamp: lamp,
            passage,
            cover: Cover::Sky,
            front: None,
        }
    }

    /// A column of the surface, or of a dungeon's level. It is `None` until its chunk is resident.
    pub fn read(
        world: &World,
        looks: &Looks,
        pos: ColumnPos,
        depth: Option<Depth>,
    ) -> Option<Self> {
        let (chunk, at) = (world.chunk(pos.chunk())?, pos.local());
        if let Some(depth) = depth {
            return Some(Self::of_dungeon(&chunk, looks, pos, depth));
        }
        let building = match chunk.generated().column(at).feature() {
            Some(Feature::House | Feature::Structure) => Self::of_building(&chunk, looks, at),
            _ => None,
        };
        Some(building.unwrap_or_else(|| Self::of_land(world, looks, &tile_of(&chunk, looks, at))))
    }

    pub fn is_obstacle(&self) -> bool {
        matches!(self.passage, Passage::Blocked | Passage::Wall)
    }

    /// Trunks, rocks, furniture and walls are in the way. The player climbs, wades and rows over all else.
    fn of_land(world: &World, looks: &Looks, tile: &Tile) -> Self {
        use Prop::*;
        let (mut look, mut front) = (looks.of(tile), None);
        // No creature climbs two blocks.
        let is_piled = tile.edited && tile.blocked && look.level >= tile.floor.saturating_add(2);
        let passage = match look.thing {
            _ if look.ground == Ground::Brick && tile.edited => Passage::Wall,
            Thing::Nothing if is_piled && !look.is_water() => {
                front = Some(looks.material(tile.top).front);
                if matches!(look.ground, Ground::Stone | Ground::Paving) {
                    look.ground = Ground::Masonry;
                }
                Passage::Wall
            }
            Thing::Tall(_)
            | Thing::Prop(Rock | Cactus | Lava | Chest | Furnace | Post | Window) => {
                Passage::Blocked
            }
            _ if !look.is_water() => Passage::Walk,
            _ if looks.bars_boats(tile) => Passage::Blocked,
            _ if !is_puddle(tile) => Passage::Row,
            _ => Passage::Walk,
        };
        Self { front, ..Self::open(look, world.palette().tile_lamp(tile), passage) }
    }

    #[inline(never)]
    fn of_dungeon(chunk: &ChunkView, looks: &Looks, pos: ColumnPos, depth: Depth) -> Self {
        let mut blocks = [Block::AIR; ROOM_BLOCKS];
        chunk.fill_span(pos.local().at(depth.y.saturating_sub(1)), &mut blocks);
        let biome = chunk.generated().column(pos.local()).biome();
        let mut spot = Self::of_room(looks, &blocks, depth.y, biome);
        match spot.passage {
            _ if pos == depth.stairs => {
                (spot.inside.thing, spot.passage) = (Thing::Prop(Prop::StairsUp), Passage::Stairs);
            }
            Passage::Wall => spot.inside.thing = Thing::Prop(Prop::Shade),
            Passage::Stairs => (spot.inside.thing, spot.passage) = (Thing::Nothing, Passage::Walk),
            _ => {}
        }
        Self { outside: spot.inside, ..spot }
    }

    /// It is `None` where the player has pulled the building down.
    #[inline(never)]
    fn of_building(chunk: &ChunkView, looks: &Looks, at: LocalColumn) -> Option<Self> {
        let column = chunk.generated().column(at);
        if chunk.is_edited() && chunk.map_tile(at).feature.is_none() {
            return None;
        }
        let (y, mut blocks) = (column.surface(), [Block::AIR; BUILDING_BLOCKS]);
        chunk.fill_span(at.at(y.saturating_sub(1)), &mut blocks);
        let mut spot = Self::of_room(looks, &blocks[..ROOM_BLOCKS], y, column.biome());
        if spot.inside.is_water() && column.water().is_some() {
            let ground = Looks::water(spot.inside.ground, y - column.height());
            let is_harmful = looks.material(blocks[0]).is_harmful;
            let passage = if is_harmful { Passage::Blocked } else { Passage::Row };
            spot = Self::open(Look { ground, ..spot.inside }, 0, passage);
        }
        let floor = looks.material(blocks[0]).ground;
        if column.feature() != Some(Feature::House) {
            spot.cover_with_stone(looks, &blocks, y);
        // Flowers and posts before a house stand on the land.
        } else if floor >= Ground::Paving || spot.passage == Passage::Wall {
            spot.cover_with_roof(chunk, looks, at, &mut blocks);
        }
        Some(spot)
    }

    /// What a walker meets whose feet are at `y`, which is in the second of `blocks`.
    fn of_room(looks: &Looks, blocks: &[Block], y: u8, biome: BiomeId) -> Self {
        let material = |index: usize| looks.material(blocks[index]);
        let rise = (1..3).take_while(|&index| material(index).bears()).count();
        let (floor, above) = (material(rise), material(rise + 1));
        let (mut level, ground) = (y.saturating_add(rise as u8), looks.ground(floor, biome));
        // A window is set in what lies above it. Stone floors and stone walls are told apart.
        let is_window = above.form == Form::Fitting(Prop::Window);
        let body = if is_window && material(3).bears() { material(3) } else { floor };
        let wall = if body.ground == Ground::Paving { Ground::Masonry } else { body.ground };
        let ground = if ground == Ground::Masonry && rise == 0 { Ground::Paving } else { ground };
        let lamp = (1..blocks.len()).map(|index| material(index).lamp).max().unwrap_or(0);
        let (ground, prop, passage) = match (floor.form, above.form) {
            (_, Form::Fitting(prop @ (Prop::Chest | Prop::Furnace))) => {
                (ground, Some(prop), Passage::Blocked)
            }
            _ if rise == 2 => (wall, None, Passage::Wall),
            (Form::Slab, _) if rise == 1 && blocks[1].facing() == Face::Up => {
                let look = Look::with(looks.ground(material(0), biome), y, Some(Prop::Table));
                return Self::open(look, lamp, Passage::Blocked);
            }
            (_, Form::Fitting(Prop::Window)) => {
                level = y.saturating_add(2);
                (wall, Some(Prop::Window), Passage::Wall)
            }
            (_, Form::Liquid) if blocks[rise + 1].flow() > 0 && !above.is_harmful => {
                (Looks::water(above.ground, 0), None, Passage::Walk)
            }
            (_, Form::Liquid) => (Looks::water(above.ground, 0), above.mark, Passage::Blocked),
            (_, Form::Fitting(Prop::Post)) if lamp > 0 => {
                (ground, Some(Prop::Lamp), Passage::Blocked)
            }
            (_, Form::Fitting(prop @ (Prop::Sign | Prop::Post | Prop::Bed))) => {
                (ground, Some(prop), Passage::Blocked)
            }
            (_, Form::Fitting(prop)) => (ground, Some(prop), Passage::Walk),
            (Form::Open, _) => (Ground::Masonry, Some(Prop::Pit), Passage::Blocked),
            (Form::Slab, _) if rise == 0 => (ground, Some(Prop::StairsDown), Passage::Stairs),
            (Form::Liquid, _) => (ground, None, Passage::Walk),
            _ => (ground, (lamp > 0).then_some(Prop::Torch), Passage::Walk),
        };
        let front = (passage == Passage::Wall).then_some(body.front);
        Self { front, ..Self::open(Look::with(ground, level, prop), lamp, passage) }
    }

    /// Only stone hides what is under it, so that a well and a stall show through their roofs.
    fn cover_with_stone(&mut self, looks: &Looks, blocks: &[Block], y: u8) {
        let is_stone = |material: &Material| {
            matches!(material.ground, Ground::Paving | Ground::Masonry | Ground::Adobe)
        };
        let Some(top) = highest(looks, blocks, is_stone) else { return };
        let material = looks.material(blocks[top]);
        let lamp = blocks.get(top + 1).map_or(0, |&above| looks.material(above).lamp);
        let prop = if lamp > 0 { Some(Prop::Torch) } else { slope(material, blocks[top]) };
        let ground = material.ground.max(Ground::Masonry);
        self.outside = Look::with(ground, y.saturating_add(top as u8), prop);
        (self.outside_lamp, self.cover) = (lamp, Cover::Stone);
        self.front.get_or_insert(material.front);
    }

    fn cover_with_roof(
        &mut self,
        chunk: &ChunkView,
        looks: &Looks,
        at: LocalColumn,
        blocks: &mut [Block],
    ) {
        let y = chunk.generated().column(at).surface();
        let is_barred = looks.material(blocks[2]).form == Form::Fitting(Prop::Post);
        if is_barred && looks.material(blocks[1]).bears() {
            self.front = Some(looks.material(blocks[3]).front);
            self.inside = Look::with(self.inside.ground, y.saturating_add(2), Some(Prop::Window));
            self.passage = Passage::Wall;
        }
        let roof_of = |blocks: &[Block]| highest(looks, blocks, |_| true).map(|top| blocks[top]);
        let Some(mut roof) = roof_of(blocks) else { return };
        let is_chimney = looks.material(roof).ground == Ground::Paving && self.front.is_none();
        if is_chimney {
            // It stands within the walls, so the roof goes on beside it in the same chunk.
            let beside = LocalColumn::wrapping(i32::from(at.x()) - 1, at.z().into());
            chunk.fill_span(beside.at(y.saturating_sub(1)), blocks);
            roof = roof_of(blocks).unwrap_or(roof);
        }
        let (material, is_door) = (looks.material(roof), self.inside.has(Prop::Door));
        let prop = match slope(material, roof) {
            _ if is_door => Some(Prop::Door),
            _ if is_chimney => Some(Prop::Chimney),
            shade => shade,
        };
        self.outside = Look::with(material.ground, y.saturating_add(HOUSE_BLOCKS), prop);
        (self.outside_lamp, self.cover) = (if is_door { DOOR_LAMP } else { 0 }, Cover::Roof);
        if is_door {
            self.inside.thing = Thing::Prop(Prop::Mat);
        }
    }
}

/// The core finds a floor block by block, which in a deep pit takes longer than a frame has.
#[inline(never)]
fn tile_of(chunk: &ChunkView, looks: &Looks, at: LocalColumn) -> Tile {
    let map = chunk.is_edited().then(|| chunk.map_tile(at));
    let Some(map @ MapTile { height, water, top, .. }) =
        map.filter(|map| map.edited || map.water.is_some() && map.top.flow() > 0)
    else {
        return chunk.tile(at);
    };
    let is_fitted = water.is_none() && looks.material(top).fitting().is_some();
    let floor =
        chunk.generated().column(at).surface().min(height.saturating_sub(is_fitted.into())).max(1);
    let blocks = &mut [Block::AIR; 2];
    chunk.fill_span(at.at(floor - 1), blocks);
    let mut tile = Tile::from(map);
    (tile.floor, tile.ground) = (floor, blocks[0]);
    tile.object = Some(blocks[1]).filter(|&block| block != Block::AIR);
    tile.blocked = looks.material(blocks[1]).bears();
    tile
}

/// The index of the highest block over a walker's head that bears and is wanted.
fn highest(
    looks: &Looks,
    blocks: &[Block],
    is_wanted: impl Fn(&Material) -> bool,
) -> Option<usize> {
    (3..blocks.len()).rev().filter(|&index| blocks[index] != Block::AIR).find(|&index| {
        let material = looks.material(blocks[index]);
        material.bears() && is_wanted(material)
    })
}

/// The sun stands in the north-west, so a slope that rises towards it lies in shade.
fn slope(material: &Material, block: Block) -> Option<Prop> {
    let is_shaded = matches!(block.facing(), Face::North | Face::West);
    (material.form == Form::Stairs && is_shaded).then_some(Prop::Shade)
}
