//! The world from above, for 2D games and for maps.

use super::ChunkView;
use crate::built::HAS_UPDATES;
use crate::column_buffer::with_columns;
use crate::edits::KeptTile;
use crate::terrain::HousePart;
use crate::{BiomeId, Block, Column, ColumnPos, Feature, LocalColumn, Terrain};

/// A column as a map shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapTile {
    /// The first y above the ground or the bed. Placed blocks count, and features do not.
    pub height: u8,
    /// The first y above the water, unless the tile is land.
    pub water: Option<u8>,
    /// Water that the player has filled in is land, and land that the player has flooded is lake.
    pub terrain: Terrain,
    /// A row of the terrain blueprint's biomes.
    pub biome: BiomeId,
    /// What stands on it, unless that was cleared or its foot was replaced.
    pub feature: Option<Feature>,
    /// The highest block that is not part of a feature: the water, where there is some.
    pub top: Block,
    /// Whether a block of the column was changed, or its feature cleared.
    pub edited: bool,
}

/// A column as a 2D game draws it and walks on it. It is read from the blocks, so the two agree.
///
/// The fields up to `edited` are those of its [`MapTile`]. The others say what a walker meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// The first y above the ground or the bed. Placed blocks count, and features do not.
    pub height: u8,
    /// The first y above the water, unless the tile is land.
    pub water: Option<u8>,
    /// Water that the player has filled in is land, and land that the player has flooded is lake.
    pub terrain: Terrain,
    /// A row of the terrain blueprint's biomes.
    pub biome: BiomeId,
    /// What stands on it, unless that was cleared or its foot was replaced.
    pub feature: Option<Feature>,
    /// The highest block that is not part of a feature: the water, where there is some.
    pub top: Block,
    /// Whether a block of the column was changed, or its feature cleared.
    pub edited: bool,
    /// The y of a walker's feet. It is the generated surface, lower where that was dug, and one higher
    /// on a bridge. Building on it does not raise it.
    pub floor: u8,
    /// The solid block or the liquid under the feet.
    pub ground: Block,
    /// The block at the feet, or else at the head: a torch, a wall, a trunk or a low branch.
    pub object: Option<Block>,
    /// Whether a solid block is at the feet or the head, or the ground is an impassable ocean.
    pub blocked: bool,
    /// Which part of a house stands here.
    pub house: Option<HousePart>,
}

impl From<Tile> for MapTile {
    fn from(Tile { height, water, terrain, biome, feature, top, edited, .. }: Tile) -> Self {
        Self { height, water, terrain, biome, feature, top, edited }
    }
}

impl From<MapTile> for Tile {
    /// Leaves what a walker meets at its default.
    #[inline]
    fn from(MapTile { height, water, terrain, biome, feature, top, edited }: MapTile) -> Self {
        Self { height, water, terrain, biome, feature, top, edited, ..Self::default() }
    }
}

impl MapTile {
    /// A column as it was generated, with `top` as its highest block.
    pub fn generated(column: Column, top: Block) -> Self {
        let (height, water, terrain) = (column.height(), column.water(), column.terrain());
        let (biome, feature) = (column.biome(), column.feature());
        Self { height, water, terrain, biome, feature, top, edited: false }
    }

    /// The first y above both ground and water.
    pub fn surface(&self) -> u8 {
        self.water.unwrap_or(self.height)
    }
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRect {
    /// The tile with the lowest x and z.
    pub corner: ColumnPos,
    /// Tiles along x.
    pub width: u16,
    /// Tiles along z.
    pub depth: u16,
}

impl TileRect {
    /// Its columns that lie in the world, row by row.
    pub fn columns(self) -> impl Iterator<Item = ColumnPos> {
        (0..self.depth).flat_map(move |dz| {
            (0..self.width).filter_map(move |dx| self.corner.offset(dx.into(), dz.into()).ok())
        })
    }
}

/// The y of the lowest block of a column's feature.
pub(crate) fn foot_y(column: Column) -> u8 {
    match column.feature() {
        Some(Feature::Road | Feature::Town) => column.surface().saturating_sub(1),
        Some(Feature::Resource(_)) => column.height(),
        _ => column.surface(),
    }
}

impl ChunkView<'_> {
    /// One tile.
    pub fn tile(&self, at: LocalColumn) -> Tile {
        let kept = self.kept_tile(at);
        let column = kept.map_or(self.chunk.column(at), |kept| kept.column);
        let mut floor = column.surface().max(1);
        let [mut ground, mut feet, mut head] = self.around_floor(at, floor);
        let MapTile { height, water, terrain, biome, feature, top, edited } =
            self.outline(at, kept, ground);

        let palette = self.palette;
        let is_deck = !column.is_land() && palette.is_liquid(ground) && palette.is_solid(feet);
        let mut rises = is_deck || palette.is_liquid(feet);
        while rises && floor < u8::MAX {
            floor += 1;
            [ground, feet, head] = self.around_floor(at, floor);
            rises = palette.is_liquid(feet);
        }
        while floor > 1 && !palette.is_solid(ground) && !palette.is_liquid(ground) {
            floor -= 1;
            [ground, feet, head] = self.around_floor(at, floor);
        }
        let is_object = |&block: &Block| block != Block::AIR && !palette.is_liquid(block);
        let is_sea = column.terrain() == Terrain::Ocean && palette.is_liquid(ground);
        let blocked = palette.is_solid(feet)
            || palette.is_solid(head)
            || is_sea && !palette.terrain().is_passable(Terrain::Ocean, None);
        let object = [feet, head].into_iter().find(is_object);
        let house = (feature == Some(Feature::House)).then(|| HousePart::of(column.variant()));
        Tile {
            height,
            water,
            terrain,
            biome,
            feature,
            top,
            edited,
            floor,
            ground,
            object,
            blocked,
            house,
        }
    }

    /// One column for a map, at less cost than a [`tile`](Self::tile).
    pub fn map_tile(&self, at: LocalColumn) -> MapTile {
        let (kept, column) = (self.kept_tile(at), self.chunk.column(at));
        let top = match column.water() {
            Some(water) => self.unedited_block(at.at(water.saturating_sub(1))),
            // A structure may have laid a floor.
            None if self.chunk.has_pieces() => {
                self.unedited_block(at.at(column.height().saturating_sub(1)))
            }
            None if self.edits.is_cleared(at.into()) => {
                self.palette.game_block(self.palette.blocks.top(column.without_feature()))
            }
            None => self.palette.game_block(self.palette.blocks.top(column)),
        };
        self.outline(at, kept, top)
    }

    #[inline]
    pub(crate) fn kept_tile(&self, at: LocalColumn) -> Option<KeptTile> {
        let kept = if HAS_UPDATES && self.is_edited() { self.edits.kept_tile(at) } else { None };
        kept.filter(|kept| self.palette.terrain().biome(kept.column.biome()).is_some())
    }

    /// The blocks under the feet, at the feet and at the head.
    #[inline(never)]
    fn around_floor(&self, at: LocalColumn, floor: u8) -> [Block; 3] {
        let mut blocks = [Block::AIR; 3];
        self.fill_span(at.at(floor - 1), &mut blocks);
        blocks
    }

    /// `top` is the block under the generated surface, which holds unless runs reach that high.
    fn outline(&self, at: LocalColumn, kept: Option<KeptTile>, top: Block) -> MapTile {
        let column = kept.map_or(self.chunk.column(at), |kept| kept.column);
        let (height, water, terrain) = (column.height(), column.water(), column.terrain());
        let (biome, feature) = (column.biome(), column.feature());
        let mut tile = MapTile { height, water, terrain, biome, feature, top, edited: false };
        if let Some(kept) = kept {
            tile.edited = kept.is_edited;
            self.reshape(at, Some(kept.ceiling), &mut tile);
        } else if self.is_edited() || !self.derived.is_empty() {
            let highest = self.edits.runs(at).last().map(|run| run.last);
            let is_cleared = self.edits.is_cleared(at.into());
            tile.edited = highest.is_some() || is_cleared;
            tile.feature.take_if(|_| is_cleared);
            let flow = (!self.derived.is_empty()).then(|| self.derived.flow_top(at)).flatten();
            if highest.max(flow) >= Some(height.saturating_sub(1)) {
                self.reshape(at, None, &mut tile);
            }
        }
        tile
    }

    /// Finds the surface of a column whose runs reach it. In a kept tile features are runs too, and
    /// only its `ceiling` tells them from the ground.
    fn reshape(&self, at: LocalColumn, ceiling: Option<u8>, tile: &mut MapTile) {
        with_columns(self.palette.height(), 1, &mut |blocks| {
            self.reshape_in(blocks, at, ceiling, tile)
        });
    }

    fn reshape_in(
        &self,
        blocks: &mut [Block],
        at: LocalColumn,
        ceiling: Option<u8>,
        tile: &mut MapTile,
    ) {
        self.fill_unedited(at.at(0), blocks);
        let clear_from = |y: u8, blocks: &mut [Block]| {
            blocks.iter_mut().skip(y.into()).for_each(|block| *block = Block::AIR);
        };
        if ceiling.is_none() {
            let column = self.chunk.column(at);
            let foot = at.at(foot_y(column));
            let generated = blocks.get(usize::from(foot.y)).copied();
            let is_replaced =
                self.edits.run_at(foot).is_some_and(|run| Some(run.block) != generated);
            tile.feature.take_if(|_| is_replaced);
            clear_from(column.surface(), blocks);
        }
        self.edits.overlay(at, 0, blocks);
        self.derived.overlay(at, 0, blocks);
        // A byte cannot name the y above the highest world, so its last value stands for that too.
        ceiling.filter(|&y| y < u8::MAX).inspect(|&y| clear_from(y, blocks));

        let above = |y: Option<usize>| y.map_or(0, |y| (y as u8).saturating_add(1));
        let top = blocks.iter().rposition(|&block| block != Block::AIR);
        let ground =
            blocks.iter().rposition(|&block| block != Block::AIR && !self.palette.is_liquid(block));
        tile.top = top.map_or(Block::AIR, |y| blocks[y]);
        tile.height = above(ground);
        tile.water = (top != ground).then_some(above(top));
        tile.terrain = match (tile.water, tile.terrain) {
            (None, _) => Terrain::Land,
            (Some(_), Terrain::Land) => Terrain::Lake,
            (Some(_), terrain) => terrain,
        };
    }
}
