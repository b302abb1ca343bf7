//! Works a chunk's blocks out from its description.

mod canvas;
mod pieces;
mod shapes;
mod underground;
mod whole;

use super::{pipeline::tree_spot, salt::Salt};
use crate::blueprint::{BiomeDef, Blueprint, ResourceDef, Rows, Setting};
use crate::built::{HAS_CAVES, HAS_STRUCTURES};
use crate::chunk::{Chunk, FEATURE_REACH, FeatureRoot, Tree};
use crate::{
    Block, BlockId, Column, Feature, LocalColumn, LocalPos, Seed, Terrain, WorldHeight, hash::Key,
};
use canvas::Canvas;
pub(crate) use canvas::{ChunkCanvas, Draw, Strata};
pub(crate) use pieces::Fitting;
use underground::Underground;

/// Says whether the player has cleared the feature that stands on a column.
pub type Cleared<'a> = &'a dyn Fn(FeatureRoot) -> bool;

/// Works blocks out from a [`Chunk`]. It is a plain value, to copy to any thread.
#[derive(Clone, Copy, Debug)]
pub struct Blocks<'a> {
    blueprint: Blueprint<'a>,
    biomes: Rows<'a, BiomeDef<'a>>,
    resources: Rows<'a, ResourceDef<'a>>,
    height: WorldHeight,
    has_tree_models: bool,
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

impl<'a> Blocks<'a> {
    #[inline(never)]
    pub(crate) fn new(seed: Seed, blueprint: &Blueprint<'a>) -> Self {
        let block = |setting| {
            let id = BlockId::new(blueprint.setting(setting) as usize);
            debug_assert!(id.is_some(), "the check refuses a setting that names no block");
            id.unwrap_or(BlockId::AIR).into()
        };
        Self {
            blueprint: *blueprint,
            biomes: Rows::of(blueprint.biomes()),
            resources: Rows::of(blueprint.resources()),
            has_tree_models: blueprint.has_places() && blueprint.places().has_trees(),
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

    pub(crate) fn blueprint(&self) -> &Blueprint<'a> {
        &self.blueprint
    }

    /// What tells its seed from any other.
    pub(crate) fn key(&self) -> Key {
        self.trees
    }

    /// How many columns a column's feature spreads to each side: 0, or [`FEATURE_REACH`].
    pub fn reach(&self, column: Column) -> i32 {
        if self.wide_tree(column).is_some() { FEATURE_REACH } else { 0 }
    }

    /// The top block of a column's ground or bed, which is a road's surface if it has one.
    pub fn top(&self, column: Column) -> Block {
        self.strata(column, &self.biome(column)).blocks[2]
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
        self.fill_span(chunk, at.at(0), cleared, out);
    }

    /// Fills `out` with a column's blocks, from `from` up.
    pub(crate) fn fill_span(
        &self,
        chunk: &Chunk,
        from: LocalPos,
        cleared: Cleared,
        out: &mut [Block],
    ) {
        out.fill(Block::AIR);
        let len = out.len().min(self.height.blocks().saturating_sub(from.y.into()));
        let canvas = &mut Canvas { blocks: &mut out[..len], bottom: from.y.into() };
        self.draw(chunk, from.column, cleared, canvas);
    }

    #[inline]
    fn has_tree_models(&self) -> bool {
        HAS_STRUCTURES && self.has_tree_models
    }

    #[inline]
    fn draw_crown(
        &self,
        chunk: &Chunk,
        tree: Tree,
        resource: &ResourceDef,
        at: LocalColumn,
        canvas: &mut impl Draw,
    ) {
        if !self.has_tree_models() || self.draw_tree_model(chunk, tree, at, canvas).is_none() {
            shapes::crown(tree, resource, at, chunk.column(at), canvas);
        }
    }

    /// Visits the columns on which a walker's head or feet would be in the crown of a wide tree.
    pub(super) fn each_under_low_crown(&self, chunk: &Chunk, visit: &mut dyn FnMut(LocalColumn)) {
        self.each_tree(chunk, [0, 0], [3, 3], &|_| false, &mut |tree, resource| {
            // Crowns leave headroom over ground that is no higher than the foot of the trunk.
            for at in under_crown(tree).filter(|&at| chunk.column(at).surface() > tree.ground()) {
                let (column, mut blocks) = (chunk.column(at), [Block::AIR; 2]);
                let canvas = &mut Canvas { blocks: &mut blocks, bottom: column.surface().into() };
                self.draw_crown(chunk, tree, resource, at, canvas);
                if blocks != [Block::AIR; 2] {
                    visit(at);
                }
            }
        });
    }

    #[inline(never)]
    fn draw(&self, chunk: &Chunk, at: LocalColumn, cleared: Cleared, canvas: &mut Canvas) {
        let (column, place) = (standing(chunk, at, cleared), block_of(chunk, at));
        let strata = self.strata(column, &self.biome(column));
        strata.draw(canvas);
        if HAS_CAVES && canvas.bottom < i32::from(column.height()) - 1 {
            let underground = &self.underground;
            if let Some(vein) = underground.vein(&self.resources.table(), place, column.biome()) {
                vein.draw(&strata, canvas);
            }
            if underground.has_caves_under(column) {
                let shaft = underground.shaft(self.trees, place);
                underground.caves(column, place, underground.fields(place), shaft, canvas);
            }
        }
        if let Some(feature) = column.feature() {
            self.draw_feature(column, feature, canvas);
        }
        if canvas.bottom + canvas.blocks.len() as i32 > column.surface().into() {
            let plot =
                |step: i32| [at.x(), at.z()].map(|at| (i32::from(at) + step).clamp(0, 15) / 4);
            self.each_tree(
                chunk,
                plot(-FEATURE_REACH),
                plot(FEATURE_REACH),
                cleared,
                &mut |tree, resource| {
                    self.draw_crown(chunk, tree, resource, at, canvas);
                },
            );
        }
        if chunk.has_pieces() {
            self.draw_pieces(chunk, at, cleared, canvas);
        }
    }

    /// A column's biome. That of a chunk from another blueprint may be unknown, and is bare stone.
    fn biome(&self, column: Column) -> BiomeDef<'a> {
        let stone = self.material(Material::Stone).id();
        let bare = BiomeDef {
            name: "",
            colour: [0; 3],
            top: stone,
            bed: stone,
            soil: stone,
            soil_depth: 0,
            lift: 0,
        };
        self.biomes.table().get(column.biome().index()).unwrap_or(bare)
    }

    #[inline(always)]
    fn strata(&self, column: Column, biome: &BiomeDef) -> Strata {
        let top = match column.feature() {
            Some(Feature::Road) => self.material(Material::Road),
            Some(Feature::Town) if column.variant() != 0 => self.material(Material::Road),
            _ => if column.is_land() { biome.top } else { biome.bed }.into(),
        };
        let ground = i16::from(column.height());
        Strata {
            ends: [
                ground - 1 - i16::from(biome.soil_depth),
                ground - 1,
                ground,
                column.surface().into(),
            ],
            blocks: [self.material(Material::Stone), biome.soil.into(), top, self.liquid(column)],
        }
    }

    #[inline]
    fn liquid(&self, column: Column) -> Block {
        self.material(if column.terrain() == Terrain::Ocean {
            Material::Ocean
        } else {
            Material::Water
        })
    }

    #[inline]
    fn material(&self, material: Material) -> Block {
        self.materials[material as usize]
    }

    /// The row of a column's resource, if that is a tree wider than the column.
    fn wide_tree(&self, column: Column) -> Option<u16> {
        let Some(Feature::Resource(row)) = column.feature() else { return None };
        self.resources.table().get(row.into())?.shape.is_wide().then_some(row)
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
                if let Some(Feature::Resource(row)) = column.feature()
                    && let Some(resource) = &self.resources.table().get(row.into())
                    && resource.shape.is_wide()
                    && !cleared(at.into())
                {
                    visit(Tree::new(at.into(), column.height(), row, column.variant()), resource);
                }
            }
        }
        for tree in chunk.trees() {
            let is_near = |at: i32, axis: usize| {
                (first[axis] * 4 - FEATURE_REACH..last[axis] * 4 + 4 + FEATURE_REACH).contains(&at)
            };
            if is_near(tree.root().x(), 0)
                && is_near(tree.root().z(), 1)
                && !cleared(tree.root())
                && let Some(resource) = &self.resources.table().get(tree.resource().into())
            {
                visit(tree, resource);
            }
        }
    }
}

/// The columns of a chunk that a wide tree may reach.
#[inline]
fn under_crown(tree: Tree) -> impl Iterator<Item = LocalColumn> {
    let around =
        |centre: i32| (centre - FEATURE_REACH).max(0)..(centre + FEATURE_REACH + 1).min(16);
    let row = move |z| around(tree.root().x()).map(move |x| LocalColumn::wrapping(x, z));
    around(tree.root().z()).flat_map(row)
}

#[inline]
fn block_of(chunk: &Chunk, at: LocalColumn) -> (i32, i32) {
    let corner = chunk.pos().corner();
    (corner.x() + i32::from(at.x()), corner.z() + i32::from(at.z()))
}

/// A column, without its feature if the player has cleared that or a model stands for it.
#[inline]
fn standing(chunk: &Chunk, at: LocalColumn, cleared: Cleared) -> Column {
    let column = chunk.column(at);
    match column.feature() {
        Some(Feature::House) if chunk.has_pieces() && chunk.has_town() => column.without_feature(),
        Some(_) if cleared(at.into()) => column.without_feature(),
        _ => column,
    }
}
