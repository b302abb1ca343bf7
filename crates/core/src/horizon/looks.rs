//! What a column looks like from afar.

use super::Surface;
use crate::blueprint::{Blueprint, ResourceDef, Setting, Shape, WHOLE};
use crate::terrain::{Blocks, TreeSpots};
use crate::{BiomeId, BlockId, Column, ColumnPos, Feature, Seed, Terrain};

type Colour = [u8; 3];

/// As many as a column can name.
const BIOMES: usize = 128;
/// The columns that a wide tree hides, seen from the side and a little above.
const HIDDEN_COLUMNS: i32 = 48;
/// The share of a bed's colour that shows through water, in 256ths, by its depth.
const CLARITY: [i32; 8] = [128, 96, 72, 52, 36, 24, 12, 0];

/// The woods of a biome, as one blanket.
#[derive(Clone, Copy, Default)]
struct Canopy {
    colour: Colour,
    /// How much of the ground it hides, in 256ths.
    cover: u8,
    /// How far it raises the ground, in blocks.
    lift: u8,
}

/// A tree or a house: a stem, and a cap that narrows towards its top. Heights count from the ground.
pub(super) struct Prop {
    pub colours: [Colour; 2],
    pub surfaces: [Surface; 2],
    /// The widths of the stem, of the cap's bottom and of its top.
    pub widths: [i16; 3],
    /// The heights of the cap's bottom and top.
    pub heights: [i16; 2],
}

pub(super) struct Looks<'a> {
    blueprint: Blueprint<'a>,
    blocks: Blocks<'a>,
    spots: TreeSpots,
    canopies: [Canopy; BIOMES],
}

fn mix(from: Colour, to: Colour, share: i32) -> Colour {
    [0, 1, 2].map(|part| {
        ((i32::from(from[part]) * (256 - share) + i32::from(to[part]) * share) >> 8) as u8
    })
}

impl<'a> Looks<'a> {
    pub fn new(seed: Seed, blueprint: Blueprint<'a>) -> Self {
        let (blocks, spots) = (Blocks::new(seed, &blueprint), TreeSpots::new(seed));
        let mut looks = Self { blueprint, blocks, spots, canopies: [Canopy::default(); BIOMES] };
        for biome in 0..blueprint.biomes().len().min(BIOMES) {
            looks.canopies[biome] = looks.canopy(BiomeId(biome as u8));
        }
        looks
    }

    fn canopy(&self, biome: BiomeId) -> Canopy {
        let (mut colour, mut height, mut shares) = ([0; 3], 0, 0);
        for tree in self.blueprint.resources().iter() {
            if tree.shape.is_wide() && tree.share > 0 && tree.biome.is_none_or(|it| it == biome) {
                shares = (shares + i32::from(tree.share)).min(i32::from(u16::MAX));
                let weight = 256 * i32::from(tree.share) / shares;
                colour = mix(colour, self.colour(tree.crown), weight);
                height += (i32::from(tree.max_size) - height) * weight / 256;
            }
        }
        let cover = (shares * HIDDEN_COLUMNS * 256 / WHOLE).min(240);
        Canopy { colour, cover: cover as u8, lift: (height * cover / 256) as u8 }
    }

    fn colour(&self, block: BlockId) -> Colour {
        self.blueprint.block(block).map_or([128; 3], |block| block.colour)
    }

    fn material(&self, setting: Setting) -> Colour {
        self.colour(BlockId::new(self.blueprint.setting(setting) as usize).unwrap_or(BlockId::AIR))
    }

    /// The height, colour and kind of a column's surface. Where trees do not stand apart, the woods
    /// are a blanket on the ground.
    pub fn ground(&self, column: Column, has_trees: bool) -> (i16, Colour, Surface) {
        let (height, top) =
            (i16::from(column.surface()), self.colour(self.blocks.top(column).id()));
        if let Some(water) = column.water() {
            let is_ocean = column.terrain() == Terrain::Ocean;
            let liquid = if is_ocean { Setting::OceanBlock } else { Setting::WaterBlock };
            let depth = usize::from(water.saturating_sub(column.height())).min(CLARITY.len() - 1);
            return (height, mix(self.material(liquid), top, CLARITY[depth]), Surface::Water);
        }
        let is_open = matches!(column.feature(), None | Some(Feature::Resource(_)));
        let canopy =
            if is_open { self.canopies[column.biome().index()] } else { Canopy::default() };
        let (lift, cover) =
            if has_trees { (0, canopy.cover / 2) } else { (canopy.lift, canopy.cover) };
        (height + i16::from(lift), mix(top, canopy.colour, cover.into()), Surface::Land)
    }

    /// The column that the sample at a corner was taken of.
    pub fn sampled_column(&self, corner: ColumnPos) -> ColumnPos {
        self.spots.column(corner)
    }

    /// The tree on a column, made wider to stand for all of those in its cell.
    pub fn tree(&self, column: Column, step: i16) -> Option<Prop> {
        let Some(Feature::Resource(row)) = column.feature() else { return None };
        let tree: ResourceDef = self.blueprint.resources().get(row.into())?;
        // From the top of the trunk.
        let ([below, above], top_width) = match tree.shape {
            Shape::ConeTree => ([4, 2], 1),
            Shape::FlatTree => ([1, 1], 3),
            Shape::RoundTree => ([2, 2], 3),
            _ => return None,
        };
        let trunk = i16::from(tree.min_size) + i16::from(column.variant());
        let (scale, is_single) = (step / 4, step == 4);
        Some(Prop {
            colours: [self.colour(tree.block), self.colour(tree.crown)],
            surfaces: [Surface::Tree; 2],
            widths: [is_single.into(), 1 + 4 * scale, top_width * scale],
            heights: [if is_single { (trunk - below).max(2) } else { 0 }, trunk + above],
        })
    }

    /// The house on a column. Where samples are too sparse to meet one, any part of a town has one.
    pub fn house(&self, column: Column, step: i16) -> Option<Prop> {
        let width = step.clamp(5, 14);
        (column.feature() == Some(Feature::House)
            || column.feature() == Some(Feature::Town) && step >= 16)
            .then(|| Prop {
                colours: [Setting::WallBlock, Setting::RoofBlock].map(|it| self.material(it)),
                surfaces: [Surface::Wall, Surface::Roof],
                widths: [width, width + 2, 1],
                heights: [4, 5 + width / 2],
            })
    }
}
