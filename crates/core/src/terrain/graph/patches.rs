//! The number that a whole cell or region shares.

use super::{SiteGraph, slot};
use crate::blueprint::{WHOLE, settings::PatchFrom};
use crate::built::{HAS_PROVINCES, HAS_REGIONS};
use crate::seed::md5;
use crate::terrain::{cost, space::GridCell, step_budget::Resumable};
use bytemuck::{Pod, Zeroable};

/// The numbers of the last few cells, and the seed as text.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Patches {
    entries: [Entry; 16],
    /// The digits of the seed, which end at the first zero byte.
    seed_text: [u8; 20],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    x: i32,
    z: i32,
    value: i16,
    /// The [`PatchFrom`] that it holds; `None` is zero.
    source: u16,
}

impl Patches {
    #[inline(never)]
    pub(in crate::terrain) fn start(&mut self, seed: crate::Seed) {
        self.seed_text
            .iter_mut()
            .zip(itoa::Buffer::new().format(seed.0).bytes())
            .for_each(|(to, digit)| *to = digit);
    }

    /// The MD5 of `(x,z,seed)` over 2^128, rounded down to ten-thousandths.
    fn weigh(&self, region: GridCell) -> i32 {
        let mut text = heapless::Vec::<u8, 48>::from_array([b'(']);
        for number in [region.x, region.z] {
            _ = text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            _ = text.push(b',');
        }
        _ = text.extend_from_slice(self.seed_text.split(|&byte| byte == 0).next().unwrap_or(&[]));
        _ = text.push(b')');
        // Long multiplication from the lowest byte up leaves the whole part as the last carry.
        md5(&text).iter().rfold(0, |carry, &byte| (i32::from(byte) * WHOLE + carry) >> 8)
    }
}

impl SiteGraph<'_> {
    /// A region's weight, in ten-thousandths.
    pub(in crate::terrain) fn region_weight(&mut self, region: GridCell) -> Resumable<i32> {
        self.patch(region, PatchFrom::Region)
    }

    /// The number of a region, or Simplex noise at a cell's site, in ten-thousandths.
    pub(in crate::terrain) fn patch(&mut self, at: GridCell, source: PatchFrom) -> Resumable<i32> {
        self.budget.spend(cost::RECALL_PATCH);
        let entry = self.patches.as_ref().map(|patches| patches.entries[slot(at, 2) & 15]);
        match entry {
            Some(entry) if (entry.x, entry.z, entry.source) == (at.x, at.z, source as u16) => {
                Ok(entry.value.into())
            }
            _ => self.learn_patch(at, source),
        }
    }

    #[inline(never)]
    fn learn_patch(&mut self, at: GridCell, source: PatchFrom) -> Resumable<i32> {
        self.budget.may_work()?;
        let value = if HAS_PROVINCES && source == PatchFrom::Simplex {
            let site = self.site(at, at)?;
            let (x, z) = self.params.block_under(at, site);
            self.budget.spend(cost::SIMPLEX_PATCH);
            (i32::from(self.params.patch.sample(x, z)) * WHOLE) >> 15
        } else {
            self.budget.spend(cost::REGION_PATCH);
            self.patches.as_ref().filter(|_| HAS_REGIONS).map_or(0, |patches| patches.weigh(at))
        };
        if let Some(patches) = &mut self.patches {
            patches.entries[slot(at, 2) & 15] =
                Entry { x: at.x, z: at.z, value: value as i16, source: source as u16 };
        }
        self.budget.cached();
        Ok(value)
    }
}
