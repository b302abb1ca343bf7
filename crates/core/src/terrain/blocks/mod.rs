//! Works a chunk's blocks out from its description.

mod shapes;
mod underground;

use super::{plan::Salt, sheet::tree_spot};
use crate::blueprint::{BiomeDef, Blueprint, ResourceDef, Setting, Table};
use crate::chunk::{Chunk, FEATURE_REACH, FeatureRoot, Tree};
use crate::{
    Block, BlockId, CHUNK_COLUMNS, Column, Feature, LocalColumn, LocalPos, Seed, Terrain,
    WorldHeight, hash::Key,
};
use underground::Underground;

/// Says whether the player has cleared the feature that stands on a column.
pub type Cleared<'a> = &'a dyn Fn(FeatureRoot) -> bool;

/// Works blocks out from a [`Chunk`]. It is a plain value, to copy to any thread.
#[derive(Clone, Copy, Debug)]
pub struct Blocks<'a> {
    biomes: Table<'a, BiomeDef<'a>>,
    resources: Table<'a, ResourceDef<'a>>,
    height: WorldHeight,
    /// The blocks of the settings in [`MATERIALS`].
    materials: [Block; MATERIALS.len()],
    trees: Key,
    underground: Underground,
}

#[derive(Clone, Copy)]
enum Material {
    Stone,
    Water,
    Ocean,
    Road,
    Bridge,
    Wall,
    Roof,
    Landmark,
}

const MATERIALS: [Setting; 8] = {
    use Setting::*;
    [
        StoneBlock,
        WaterBlock,
        OceanBlock,
        RoadBlock,
        BridgeBlock,
        WallBlock,
        RoofBlock,
        LandmarkBlock,
    ]
};

/// A stretch of one column's blocks, from `bottom` up. What is drawn outside it is dropped.
struct Canvas<'a> {
    blocks: &'a mut [Block],
    bottom: i32,
}

impl Canvas<'_> {
    #[inline]
    fn part(&mut self, from: i32, to: i32) -> &mut [Block] {
        let to = ((to - self.bottom).max(0) as usize).min(self.blocks.len());
        self.blocks.get_mut((from - self.bottom).max(0) as usize..to).unwrap_or_default()
    }

    #[inline]
    fn fill(&mut self, from: i32, to: i32, block: impl Into<Block>) {
        self.part(from, to).fill(block.into());
    }

    #[inline]
    fn replace(&mut self, from: i32, to: i32, old: Block, new: Block) {
        self.part(from, to)
            .iter_mut()
            .filter(|block| **block == old)
            .for_each(|block| *block = new);
    }
}

impl<'a> Blocks<'a> {
    pub(super) fn new(seed: Seed, blueprint: &Blueprint<'a>) -> Self {
        let block =
            |setting| BlockId::new(blueprint.setting(setting) as usize).unwrap_or_default().into();
        Self {
            biomes: blueprint.biomes().unnamed(),
            resources: blueprint.resources().unnamed(),
            height: blueprint.height(),
            materials: MATERIALS.map(block),
            trees: Salt::Trees.key(seed),
            underground: Underground::new(seed, blueprint),
        }
    }

    /// How many blocks high the world is.
    pub fn height(&self) -> WorldHeight {
        self.height
    }

    /// How many columns a column's feature spreads to each side: 0, or [`FEATURE_REACH`].
    pub fn reach(&self, column: Column) -> i32 {
        if self.wide_tree(column).is_some() { FEATURE_REACH } else { 0 }
    }

    /// The top block of a column's ground or bed, which is a road's surface if it has one.
    pub fn top(&self, column: Column) -> Block {
        self.top_of(column, self.biomes.get(column.biome().index()).as_ref())
    }

    /// One block. Above the world is air.
    pub fn block(&self, chunk: &Chunk, at: LocalPos, cleared: Cleared) -> Block {
        let mut block = [Block::AIR];
        if usize::from(at.y) < self.height.blocks() {
            self.draw(
                chunk,
                at.column,
                cleared,
                &mut Canvas { blocks: &mut block, bottom: at.y.into() },
            );
        }
        block[0]
    }

    /// Fills `out` with a column's blocks, from the bottom up.
    pub fn fill_column(&self, chunk: &Chunk, at: LocalColumn, cleared: Cleared, out: &mut [Block]) {
        out.fill(Block::AIR);
        let len = out.len().min(self.height.blocks());
        self.draw(chunk, at, cleared, &mut Canvas { blocks: &mut out[..len], bottom: 0 });
    }

    /// Fills `out` with all of a chunk's blocks, laid out as [`LocalPos::index`] says. This is
    /// several times as fast as going column by column.
    pub fn fill_chunk(&self, chunk: &Chunk, cleared: Cleared, out: &mut [Block]) {
        out.fill(Block::AIR);
        let height = self.height.blocks();
        let mut fields = [[0; CHUNK_COLUMNS]; 2];
        self.underground.fill_fields(chunk.pos().corner(), &mut fields);
        let mut biome = (usize::MAX, None);
        for (at, blocks) in LocalColumn::all().zip(out.chunks_mut(height)) {
            let row = chunk.column(at).biome().index();
            if biome.0 != row {
                biome = (row, self.biomes.get(row));
            }
            let fields = || [fields[0][at.index()], fields[1][at.index()]];
            self.draw_own(
                chunk,
                at,
                biome.1.as_ref(),
                &fields,
                cleared,
                &mut Canvas { blocks, bottom: 0 },
            );
        }
        self.each_tree(chunk, [0, 0], [3, 3], cleared, &mut |tree, resource| {
            let around =
                |centre: i32| (centre - FEATURE_REACH).max(0)..(centre + FEATURE_REACH + 1).min(16);
            for z in around(tree.root().z()) {
                for at in around(tree.root().x()).map(|x| LocalColumn::wrapping(x, z)) {
                    let blocks = out
                        .get_mut(at.index() * height..(at.index() + 1) * height)
                        .unwrap_or_default();
                    shapes::crown(
                        tree,
                        resource,
                        at,
                        chunk.column(at),
                        &mut Canvas { blocks, bottom: 0 },
                    );
                }
            }
        });
    }

    #[inline(never)]
    fn draw(&self, chunk: &Chunk, at: LocalColumn, cleared: Cleared, canvas: &mut Canvas) {
        let column = chunk.column(at);
        let fields = || self.underground.fields(block_of(chunk, at));
        self.draw_own(
            chunk,
            at,
            self.biomes.get(column.biome().index()).as_ref(),
            &fields,
            cleared,
            canvas,
        );
        if canvas.bottom + canvas.blocks.len() as i32 > column.surface().into() {
            let plot =
                |step: i32| [at.x(), at.z()].map(|at| (i32::from(at) + step).clamp(0, 15) / 4);
            self.each_tree(
                chunk,
                plot(-FEATURE_REACH),
                plot(FEATURE_REACH),
                cleared,
                &mut |tree, resource| {
                    shapes::crown(tree, resource, at, column, canvas);
                },
            );
        }
    }

    /// Draws all that a column holds but the crowns of wide trees, on a canvas of air.
    #[inline]
    fn draw_own(
        &self,
        chunk: &Chunk,
        at: LocalColumn,
        biome: Option<&BiomeDef>,
        fields: &dyn Fn() -> [i16; 2],
        cleared: Cleared,
        canvas: &mut Canvas,
    ) {
        let mut column = chunk.column(at);
        if column.feature().is_some() && cleared(at.into()) {
            column = column.without_feature();
        }
        let (ground, stone) = (i32::from(column.height()), self.material(Material::Stone));
        if canvas.bottom < ground {
            let soil_from = ground - 1 - biome.map_or(0, |biome| biome.soil_depth.into());
            canvas.fill(0, soil_from, stone);
            canvas.fill(soil_from, ground - 1, biome.map_or(stone, |biome| biome.soil.into()));
            canvas.fill(ground - 1, ground, self.top_of(column, biome));
            if canvas.bottom < ground - 1 {
                self.underground.veins(
                    &self.resources,
                    block_of(chunk, at),
                    column.biome(),
                    soil_from,
                    canvas,
                );
                self.underground.caves(column, fields, canvas);
            }
        }
        if let Some(water) = column.water() {
            let liquid =
                if column.terrain() == Terrain::Ocean { Material::Ocean } else { Material::Water };
            canvas.fill(ground, water.into(), self.material(liquid));
        }
        if let Some(feature) = column.feature() {
            self.draw_feature(column, feature, canvas);
        }
    }

    #[inline]
    fn top_of(&self, column: Column, biome: Option<&BiomeDef>) -> Block {
        match (column.feature(), biome) {
            (Some(Feature::Road), _) => self.material(Material::Road),
            (Some(Feature::Town), _) if column.is_land() && column.variant() != 0 => {
                self.material(Material::Road)
            }
            (_, Some(biome)) => if column.is_land() { biome.top } else { biome.bed }.into(),
            (_, None) => self.material(Material::Stone),
        }
    }

    #[inline]
    fn material(&self, material: Material) -> Block {
        self.materials[material as usize]
    }

    fn wide_tree(&self, column: Column) -> Option<(u16, ResourceDef<'a>)> {
        let Some(Feature::Resource(row)) = column.feature() else { return None };
        Some((row, self.resources.get(row.into()).filter(|resource| resource.shape.is_wide())?))
    }

    /// Visits the standing trees of a rectangle of plots, and then those that overhang the chunk.
    fn each_tree(
        &self,
        chunk: &Chunk,
        first: [i32; 2],
        last: [i32; 2],
        cleared: Cleared,
        visit: &mut dyn FnMut(Tree, &ResourceDef),
    ) {
        for plot_z in first[1]..=last[1] {
            for plot_x in first[0]..=last[0] {
                let (x, z, _) = tree_spot(self.trees, chunk.pos(), plot_x, plot_z);
                let at = LocalColumn::wrapping(x, z);
                let column = chunk.column(at);
                if let Some((row, resource)) =
                    self.wide_tree(column).filter(|_| !cleared(at.into()))
                {
                    visit(Tree::new(at.into(), column.height(), row, column.variant()), &resource);
                }
            }
        }
        for &tree in chunk.overhang.iter().take_while(|&&tree| tree != Tree::NONE) {
            let is_near = |at: i32, axis: usize| {
                (first[axis] * 4 - FEATURE_REACH..last[axis] * 4 + 4 + FEATURE_REACH).contains(&at)
            };
            if is_near(tree.root().x(), 0)
                && is_near(tree.root().z(), 1)
                && !cleared(tree.root())
                && let Some(resource) = self.resources.get(tree.resource().into())
            {
                visit(tree, &resource);
            }
        }
    }
}

#[inline]
fn block_of(chunk: &Chunk, at: LocalColumn) -> (i32, i32) {
    let corner = chunk.pos().corner();
    (corner.x() + i32::from(at.x()), corner.z() + i32::from(at.z()))
}
