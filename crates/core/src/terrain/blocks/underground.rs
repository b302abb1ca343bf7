//! Ore veins and caves.

use super::{Draw, Strata};
use crate::blueprint::{Blueprint, ResourceDef, Setting, Shape, Table};
use crate::built::{HAS_CAVES, HAS_PLANET};
use crate::fixed::{draw, pick};
use crate::noise::{Fbm, ONE};
use crate::terrain::planet::Shaft;
use crate::terrain::salt::{Salt, per};
use crate::{
    BiomeId, Block, BlockId, CHUNK_COLUMNS, CHUNK_SIDE, Column, ColumnPos, Seed, hash::Key,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Underground {
    veins: Key,
    /// The resource rows that hold every vein, and the sum of their shares.
    vein_rows: [u16; 2],
    vein_share: i32,
    /// A tunnel follows the line along which a field has its middle value. The other field gives
    /// its height.
    fields: [Fbm; 2],
    /// How far from the contour a tunnel reaches, in noise values; 0 without caves.
    tunnel_width: i16,
    roof: u8,
    /// Veins and tunnels lie below this y.
    ceiling: u8,
    /// What fills the caves below `lava_level`.
    lava: Block,
    lava_level: u8,
    /// Whether caverns and shafts join the tunnels, as on a planet.
    has_caverns: bool,
}

/// A stretch of ore in a column.
#[derive(Clone, Copy)]
pub(super) struct Vein {
    from: i16,
    to: i16,
    ore: BlockId,
}

impl Vein {
    /// It takes only the place of stone.
    #[inline(always)]
    pub fn draw(self, strata: &Strata, canvas: &mut impl Draw) {
        canvas.fill(self.from.into(), self.to.min(strata.ends[0]).into(), self.ore);
    }
}

impl Underground {
    const PLAIN: Self = Self {
        veins: Key::new(Seed(0), 0),
        vein_rows: [0; 2],
        vein_share: 0,
        fields: [Fbm::UNUSED; 2],
        tunnel_width: 0,
        roof: 0,
        ceiling: 0,
        lava: Block::AIR,
        lava_level: 0,
        has_caverns: false,
    };

    pub fn new(seed: Seed, blueprint: &Blueprint) -> Self {
        if !HAS_CAVES {
            return Self::PLAIN;
        }
        let (mut vein_rows, mut vein_share) = ([u16::MAX, 0], 0);
        for (row, resource) in blueprint.resources().unnamed().iter().enumerate() {
            if resource.shape == Shape::Vein {
                vein_rows = [vein_rows[0].min(row as u16), row as u16 + 1];
                vein_share += i32::from(resource.share);
            }
        }
        // Most of a planet lies far below its peaks.
        let has_caverns = blueprint.is_planet();
        let ceiling = blueprint.setting(Setting::Highest) * if has_caverns { 4 } else { 5 } / 8;
        let frequency = per(1, blueprint.setting(Setting::CaveSpacing));
        Self {
            veins: Salt::Veins.key(seed),
            vein_rows,
            vein_share,
            fields: [Salt::UpperCaves, Salt::LowerCaves]
                .map(|salt| salt.value_noise(seed, frequency, 2)),
            // About one column in 14,000 lies within each value of a contour.
            tunnel_width: (blueprint.setting(Setting::CaveShare) * 3 / 8) as i16,
            roof: blueprint.setting(Setting::CaveRoof) as u8,
            ceiling: ceiling as u8,
            lava: Block::from_bits(blueprint.setting(Setting::LavaBlock) as u16),
            lava_level: blueprint.setting(Setting::LavaLevel) as u8,
            has_caverns,
        }
    }

    pub fn fields(&self, (x, z): (i32, i32)) -> [i16; 2] {
        self.fields.each_ref().map(|field| field.sample(x, z))
    }

    pub fn fill_fields(&self, corner: ColumnPos, out: &mut [[i16; CHUNK_COLUMNS]; 2]) {
        for (field, out) in self.fields.iter().zip(out).filter(|_| self.tunnel_width > 0) {
            field.fill(corner.x(), corner.z(), CHUNK_SIDE, out);
        }
    }

    /// The resources that are veins.
    #[inline]
    pub fn ores<'a>(
        &self,
        resources: &Table<'a, ResourceDef<'a>>,
    ) -> impl Iterator<Item = ResourceDef<'a>> {
        let rows =
            (self.vein_rows[0]..self.vein_rows[1]).filter_map(|row| resources.get(row.into()));
        rows.filter(|row| row.shape == Shape::Vein)
    }

    /// The vein of the 2 × 2 columns that hold a block, for those of one biome.
    #[inline]
    pub fn vein<'a>(
        &self,
        resources: &Table<'a, ResourceDef<'a>>,
        (x, z): (i32, i32),
        biome: BiomeId,
    ) -> Option<Vein> {
        let hash = self.veins.hash2(x >> 1, z >> 1);
        let mut left = draw(hash);
        if left >= self.vein_share {
            return None;
        }
        for ore in self.ores(resources).filter(|ore| ore.biome.is_none_or(|own| own == biome)) {
            left -= i32::from(ore.share);
            if left < 0 {
                let from = 1 + pick(hash >> 16, self.ceiling.into());
                let size = i32::from(ore.min_size)
                    + pick(hash >> 24, i32::from(ore.max_size - ore.min_size) + 1);
                return Some(Vein { from: from as i16, to: (from + size) as i16, ore: ore.block });
            }
        }
        None
    }

    /// A column that touches water stays solid, so no cave opens under or beside it.
    #[inline]
    pub fn has_caves_under(&self, column: Column) -> bool {
        HAS_CAVES && self.tunnel_width != 0 && !column.touches_water()
    }

    /// The shaft that may lead down near a block. A whole chunk has the same.
    #[inline]
    pub fn shaft(&self, key: Key, (x, z): (i32, i32)) -> Option<Shaft> {
        (HAS_PLANET && self.has_caverns).then(|| Shaft::near(key, x, z))?
    }

    /// Hollows a column that [has caves under it](Self::has_caves_under).
    #[inline(always)]
    pub fn caves(
        &self,
        column: Column,
        place: (i32, i32),
        fields: [i16; 2],
        shaft: Option<Shaft>,
        canvas: &mut impl Draw,
    ) {
        let (upper, lower, width) =
            (i32::from(fields[0]), i32::from(fields[1]), i32::from(self.tunnel_width));
        let ceiling = i32::from(self.ceiling);
        for (course, floor) in [
            (upper, ceiling / 4 + ((lower * ceiling * 3 / 4) >> 15)),
            (lower, (upper * ceiling / 2) >> 15),
        ] {
            let off_centre = (course - ONE / 2).abs();
            if off_centre < width {
                let arch = i32::from(off_centre < width * 2 / 3);
                let roof = i32::from(column.height()) - i32::from(self.roof);
                self.hollow(floor - arch, (floor + 2 + arch).min(roof), canvas);
            }
        }
        if HAS_PLANET && self.has_caverns {
            let excess = lower - upper - (ONE / 2 - width * 10).max(ONE / 8);
            if excess > 0 || shaft.is_some() {
                self.caverns(column, shaft, place, [upper, excess], canvas);
            }
        }
    }

    /// The lower tunnel widens into a cavern where it runs deep, and a shaft leads down to its level.
    #[inline(never)]
    fn caverns(
        &self,
        column: Column,
        shaft: Option<Shaft>,
        (x, z): (i32, i32),
        [upper, excess]: [i32; 2],
        canvas: &mut impl Draw,
    ) {
        let (ground, floor) =
            (i32::from(column.height()), (upper * i32::from(self.ceiling) / 2) >> 15);
        if excess > 0 {
            // It rises steeply from its rim, like a vault.
            let rise = (excess >> 8).min(3 + (excess >> 10)).min(12);
            self.hollow(
                floor - rise * 5 / 8,
                (floor + 2 + rise).min(ground - i32::from(self.roof)),
                canvas,
            );
        }
        if let Some(heights) = shaft.and_then(|shaft| shaft.hollow(x, z, ground, floor)) {
            self.hollow(heights.start, heights.end, canvas);
        }
    }

    /// Empties a stretch of a column, but for the lava at its foot. The bottom layer stays.
    #[inline]
    fn hollow(&self, from: i32, to: i32, canvas: &mut impl Draw) {
        canvas.fill(from.max(1), to, Block::AIR);
        if from < self.lava_level.into() {
            canvas.fill(from.max(1), to.min(self.lava_level.into()), self.lava);
        }
    }
}
