//! Reads a chunk, a row of columns at a time.

use crate::mesh::{
    Columns,
    looks::{COLUMN_UNITS, SLAB},
    volume::{SIDE, Slab, Volume},
};
use crate::{Block, Budget};
use terrella_lanes::{Job, Lanes};

/// Fetches and classifies all columns.
pub(in crate::mesh) struct Load<'j, 'a> {
    pub volume: &'j mut Volume<'a>,
    pub source: &'j mut dyn Columns,
    pub budget: &'j mut Budget,
}

impl Job for Load<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { volume, source, budget } = self;
        for z in 0..SIDE {
            let absent = fetch_row(volume, source, z, budget);
            for slab in 0..volume.slab_count() {
                let mut others = classify_common::<V>(volume, z, slab) | absent;
                budget.spend((SIDE as u32 - others.count_ones()) * COLUMN_UNITS);
                while others != 0 {
                    let x = others.trailing_zeros() as usize;
                    budget.spend(volume.classify(x, z, slab, absent >> x & 1 == 0));
                    others &= others - 1;
                }
            }
        }
    }
}

/// Returns a bit for each column that is not there.
#[inline(never)]
fn fetch_row(volume: &mut Volume, source: &mut dyn Columns, z: usize, budget: &mut Budget) -> u32 {
    let (height, mut absent, mut units) = (volume.height(), 0, 0u64);
    let row = &mut volume.blocks[z * SIDE * height..][..SIDE * height];
    for (x, column) in (-1..).zip(row.chunks_exact_mut(height)) {
        if !source.fill(x, z as i32 - 1, column) {
            column.fill(Block::AIR);
            absent |= 1 << (x + 1);
        }
        units += u64::from(source.cost_units());
    }
    budget.spend(units.try_into().unwrap_or(u32::MAX));
    absent
}

/// Classifies a row's common columns within one slab. Returns a bit for each of the others.
#[inline(always)]
fn classify_common<V: Lanes>(volume: &mut Volume, z: usize, slab: usize) -> u32 {
    let (common, slabs, first) = (volume.common.splat::<V>(), volume.slab_count(), z * SIDE);
    let blocks = &volume.blocks.as_chunks::<SLAB>().0[first * slabs + slab..];
    let Slab { opaque, clear, wet } = &mut volume.slabs[slab];
    let (opaque, wet, mut rare) = (&mut opaque[first..][..SIDE], &mut wet[first..][..SIDE], 0);
    for x in 0..SIDE {
        match common.bits(&blocks[x * slabs]) {
            Some(bits) => (opaque[x], wet[x]) = (bits.opaque, bits.wet),
            None => (opaque[x], wet[x], rare) = (0, 0, rare | 1 << x),
        }
    }
    clear[first..][..SIDE].fill(0);
    let row = |bits: &[u64]| {
        (u32::from(bits.iter().fold(0, |any, bits| any | bits) != 0) << z >> 1) as u16
    };
    volume.contents[slab].opaque_rows |= row(opaque);
    volume.contents[slab].wet_rows |= row(wet);
    rare
}
