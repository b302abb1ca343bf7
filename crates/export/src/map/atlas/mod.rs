//! A map to wander over, piece by piece.

mod column;
mod legend;
mod tile;

pub use column::ColumnFacts;
pub use legend::Legend;
pub use tile::{Square, Tile};

use super::{
    band::{Band, PIECE_SIDE},
    grid::{Detail, Grid},
    layer::Layer,
    names::{self, Label},
};
use crate::world::World;
use terrella::{ColumnPos, terrain::Generator};

/// Answers many small questions about one world. It keeps one generator, whose caches serve the
/// next question too.
pub struct Atlas<'a> {
    world: World<'a>,
    generator: Generator<'a>,
}

impl<'a> Atlas<'a> {
    /// It makes the workspace as large as it needs.
    pub fn new(world: World<'a>, workspace: &'a mut Vec<u32>) -> Self {
        Self { generator: world.generator(workspace), world }
    }

    /// Its world, for exports.
    pub fn world(&self) -> &World<'a> {
        &self.world
    }

    /// Its generator, for searches.
    pub fn generator(&mut self) -> &mut Generator<'a> {
        &mut self.generator
    }

    /// A square of the drawn map, exactly as a PNG has it, or of one layer in the colours of its
    /// [`Legend`]. Neighbours have no seams.
    pub fn tile(&mut self, square: Square, layer: Option<Layer>) -> Tile {
        let detail = if layer.is_some() { Detail::Exact } else { Detail::Drawn };
        tile::draw(&self.world, &mut self.generator, square, layer, detail)
    }

    /// The same square in far fewer pixels, to show while that is drawn.
    pub fn coarse_tile(&mut self, square: Square, layer: Option<Layer>) -> Tile {
        tile::draw(
            &self.world,
            &mut self.generator,
            square.coarse(self.world.blueprint),
            layer,
            Detail::Rough,
        )
    }

    /// What the map of a grid names, with the most important first. Each place has one column,
    /// so areas that do not overlap share no label.
    pub fn labels(&mut self, Grid { area, step, .. }: Grid) -> Vec<Label> {
        let mut labels = names::built(&mut self.generator, area, step);
        labels.extend(names::anchored(&mut self.generator, area, step));
        labels.sort_by_key(|label| label.kind);
        labels
    }

    /// What lies at a column.
    pub fn column(&mut self, at: ColumnPos) -> ColumnFacts<'a> {
        ColumnFacts::at(&self.world, &mut self.generator, at)
    }

    /// The ground's height with its fraction, at each sample of a grid, row by row.
    pub fn heights(&mut self, grid: Grid) -> Vec<f32> {
        let mut band = Band::new(self.world.blueprint, grid.without_lines(), 0);
        let mut heights = Vec::new();
        // A sample is far larger than its height, so only a band of them is held.
        for rows in band.batches(PIECE_SIDE / 2) {
            let pieces = &mut band.advance(rows);
            pieces.iter_mut().for_each(|piece| piece.fill(&self.world, &mut self.generator));
            let samples = (0..rows).flat_map(|index| band.row(index).shifted(0, 0));
            heights.extend(samples.map(|sample| sample.height_blocks()));
        }
        heights
    }
}
