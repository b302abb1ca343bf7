//! The world from above, for 2D games.

use super::change::Patch;
use super::{ChunkView, EditError, World};
use crate::chunk::FeatureRoot;
use crate::codec::Edit;
use crate::stream::Queue;
use crate::{BiomeId, Block, Budget, ChunkPos, Column, ColumnPos, Feature, LocalColumn, Terrain};

/// A column as the player left it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

impl Tile {
    fn surface(&self) -> u8 {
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

/// The steps to the neighbours of a tile, in the order of a transition mask's bits.
const NEIGHBOURS: [[i8; 2]; 8] =
    [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

impl ChunkView<'_> {
    /// One tile.
    pub fn tile(&self, at: LocalColumn) -> Tile {
        let column = self.chunk.column(at);
        let mut tile = Tile {
            height: column.height(),
            water: column.water(),
            terrain: column.terrain(),
            biome: column.biome(),
            feature: column.feature(),
            top: Block::AIR,
            edited: false,
        };
        if self.is_edited() {
            let highest = self.edits.runs(at).last().map(|run| run.last);
            let is_cleared = self.edits.is_cleared(at.into());
            tile.edited = highest.is_some() || is_cleared;
            tile.feature.take_if(|_| is_cleared);
            if highest >= Some(column.height().saturating_sub(1)) {
                self.reshape(at, column, &mut tile);
                return tile;
            }
        }
        tile.top = self.palette.game_block(match tile.water {
            Some(water) => self.unedited_block(at.at(water.saturating_sub(1))),
            None if tile.feature.is_some() => self.palette.blocks.top(column),
            None => self.palette.blocks.top(column.without_feature()),
        });
        tile
    }

    /// Finds the surface of a column whose edits reach it.
    #[inline(never)]
    fn reshape(&self, at: LocalColumn, column: Column, tile: &mut Tile) {
        let mut blocks = [Block::AIR; 256];
        let blocks = &mut blocks[..self.palette.height().blocks()];
        self.fill_unedited(at, blocks);
        let surface = usize::from(column.surface());
        let paved = matches!(tile.feature, Some(Feature::Road | Feature::Town));
        let foot = at.at(column.surface().saturating_sub(paved.into()));
        let foot_block = blocks.get(usize::from(foot.y)).copied();
        tile.feature
            .take_if(|_| self.edits.run_at(foot).is_some_and(|run| Some(run.block) != foot_block));
        blocks.iter_mut().skip(surface).for_each(|block| *block = Block::AIR);
        self.edits.overlay(at, blocks);
        self.palette.translate(blocks);

        let above = |y: Option<usize>| y.map_or(0, |y| (y as u8).saturating_add(1));
        let top = blocks.iter().rposition(|&block| block != Block::AIR);
        let ground = blocks
            .iter()
            .rposition(|&block| block != Block::AIR && !self.palette.properties(block.id()).liquid);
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

impl World<'_> {
    /// A tile, if its chunk is resident.
    pub fn tile(&self, pos: ColumnPos) -> Option<Tile> {
        Some(self.chunk(pos.chunk())?.tile(pos.local()))
    }

    /// Fills `out` with a rectangle's tiles, row by row, as far as both reach.
    pub fn tiles(&self, rect: TileRect, out: &mut [Option<Tile>]) {
        let mut last: Option<(ChunkPos, Option<ChunkView<'_>>)> = None;
        let rows = out.chunks_mut(rect.width.max(1).into());
        for (dz, row) in (0..rect.depth).zip(rows) {
            for (dx, tile) in (0..rect.width).zip(row) {
                *tile = rect.corner.offset(dx.into(), dz.into()).ok().and_then(|pos| {
                    last.take_if(|(chunk, _)| *chunk != pos.chunk());
                    let (_, view) =
                        last.get_or_insert_with(|| (pos.chunk(), self.chunk(pos.chunk())));
                    Some(view.as_ref()?.tile(pos.local()))
                });
            }
        }
    }

    /// A bit for each neighbour that `joins(tile, neighbour)`, clockwise from north in bit 0 to
    /// north-west in bit 7. A neighbour that is not resident joins, so no coast is drawn there.
    #[inline(never)]
    pub fn transition_mask(
        &self,
        pos: ColumnPos,
        joins: &dyn Fn(&Tile, &Tile) -> bool,
    ) -> Option<u8> {
        let tile = self.tile(pos)?;
        Some(NEIGHBOURS.iter().rev().fold(0, |mask, &[dx, dz]| {
            let neighbour = pos.offset(dx.into(), dz.into()).ok().and_then(|pos| self.tile(pos));
            mask << 1 | u8::from(neighbour.is_none_or(|neighbour| joins(&tile, &neighbour)))
        }))
    }

    /// Replaces a tile's [`top`](Tile::top). Air digs one block down.
    pub fn set_top(&mut self, pos: ColumnPos, block: Block) -> Result<(), EditError> {
        let tile = self.tile(pos).ok_or(EditError::NotResident)?;
        // A column that fills the highest world has a surface that a byte cannot tell.
        let is_full = tile.surface() == u8::MAX && self.block(pos.at(u8::MAX)) != Some(Block::AIR);
        self.set_block(pos.at(tile.surface().saturating_sub((!is_full).into())), block)
    }

    /// Takes away the tree, rock or other feature that was generated on a column, for good. A crown
    /// that hangs into other chunks goes too, whether those are resident or not.
    #[inline(never)]
    pub fn clear_feature(&mut self, pos: ColumnPos) -> Result<(), EditError> {
        let view = self.chunk(pos.chunk()).ok_or(EditError::NotResident)?;
        let column = view.chunk.column(pos.local());
        if column.feature().is_none() || view.edits.is_cleared(pos.local().into()) {
            return Ok(());
        }
        let reach = self.palette.blocks.reach(column);
        let mut marks = heapless::Vec::<(ChunkPos, FeatureRoot, [Edit; 1]), 4>::new();
        for z in (pos.z() - reach) >> 4..((pos.z() + reach) >> 4) + 1 {
            for x in (pos.x() - reach) >> 4..((pos.x() + reach) >> 4) + 1 {
                if let Ok(chunk) = ChunkPos::new(x, z)
                    && let Some(root) = FeatureRoot::new(pos.x() - (x << 4), pos.z() - (z << 4))
                {
                    // A feature reaches over one border along each axis at most.
                    let _ = marks.push((chunk, root, [Edit::cleared(root)]));
                }
            }
        }
        let mut patches = heapless::Vec::<_, 4>::new();
        for (chunk, _, new) in &marks {
            let _ = patches.push(Patch { chunk: *chunk, keys: new[0].key..new[0].key + 1, new });
        }
        self.change(&patches, false)?;
        for &(chunk, root, _) in &marks {
            let corner = |step: i32| {
                LocalColumn::wrapping(
                    (root.x() + step).clamp(0, 15),
                    (root.z() + step).clamp(0, 15),
                )
            };
            self.window.touch(chunk, corner(-reach), corner(reach));
        }
        Ok(())
    }

    /// The nearest tiles that have changed or arrived since they were last taken: a rectangle within
    /// one chunk. The transition masks of the tiles around it may have changed with it.
    #[inline(never)]
    pub fn take_changed_tiles(&mut self) -> Option<TileRect> {
        let chunk = self.window.nearest(Queue::Changed, &mut { Budget::UNLIMITED })?;
        let [low, high] = self.window.changed(chunk);
        self.window.unmark(chunk, Queue::Changed);
        Some(TileRect {
            corner: chunk.column(low).unwrap_or(chunk.corner()),
            width: u16::from(high.x() - low.x()) + 1,
            depth: u16::from(high.z() - low.z()) + 1,
        })
    }
}
