//! Chooses a biome from the zone table.

use super::{
    cost,
    params::Params,
    step_budget::{Resumable, StepBudget},
};
use crate::blueprint::{Axis, Setting, Span};

use crate::{BiomeId, Terrain};
use bytemuck::{Pod, Zeroable};

/// What chooses a zone: the fine height, and then moisture, temperature and patch in ten-thousandths.
pub(super) type Climate = [i32; 4];

/// A box of climates that all give one biome, with what grows there. A zeroed box is empty.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct ZoneBox {
    spans: [[i16; 2]; 4],
    /// The share of columns with a resource that keeps to its own column.
    pub slim_share: u16,
    terrain: u8,
    biome: u8,
}

impl ZoneBox {
    #[cfg_attr(target_pointer_width = "32", inline(never))]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    pub fn holds(&self, terrain: Terrain, climate: &Climate) -> bool {
        self.terrain() == terrain
            && self.holds_along(Axis::Height, climate)
            && self.holds_along(Axis::Moisture, climate)
            && self.holds_along(Axis::Temperature, climate)
            && self.holds_along(Axis::Patch, climate)
    }

    #[inline(always)]
    fn holds_along(&self, axis: Axis, climate: &Climate) -> bool {
        let (from, below) = self.span(axis);
        from <= climate[axis as usize] && climate[axis as usize] < below
    }

    #[inline]
    pub fn terrain(&self) -> Terrain {
        Terrain::from_bits(self.terrain)
    }

    /// The least value of a [`Climate`] that lies within the box, and the least above it.
    #[inline]
    pub fn span(&self, axis: Axis) -> (i32, i32) {
        (self.spans[axis as usize][0].into(), self.spans[axis as usize][1].into())
    }

    #[inline]
    pub fn biome(&self) -> BiomeId {
        BiomeId(self.biome)
    }
}

/// The boxes that were used last, the latest first. Neighbouring columns mostly share one.
pub(super) type RecentBoxes = [ZoneBox; 6];

/// Brings the box that holds a climate to the front.
#[inline]
pub(super) fn choose(
    boxes: &mut RecentBoxes,
    params: &Params,
    budget: &mut StepBudget,
    terrain: Terrain,
    climate: &Climate,
) -> Resumable {
    if boxes[0].holds(terrain, climate) {
        return Ok(());
    }
    budget.spend(cost::RECENT_ZONES);
    if recall(boxes, terrain, climate) {
        Ok(())
    } else {
        learn(boxes, params, budget, terrain, climate)
    }
}

/// Brings one of the other boxes to the front, if it holds the climate.
#[inline(never)]
fn recall(boxes: &mut RecentBoxes, terrain: Terrain, climate: &Climate) -> bool {
    let found = (1..boxes.len()).find(|&index| boxes[index].holds(terrain, climate));
    found.inspect(|&found| boxes.swap(0, found)).is_some()
}

#[inline(never)]
fn learn(
    boxes: &mut RecentBoxes,
    params: &Params,
    budget: &mut StepBudget,
    terrain: Terrain,
    climate: &Climate,
) -> Resumable {
    budget.may_work()?;
    budget.cached();
    let mut displaced = look_up(params, budget, terrain, climate);
    for zone_box in boxes {
        displaced = core::mem::replace(zone_box, displaced);
    }
    Ok(())
}

/// The biome of a climate among the zones of one terrain. It narrows `spans` to the climates that share it.
#[inline(never)]
fn find_biome(
    params: &Params,
    budget: &mut StepBudget,
    terrain: Terrain,
    climate: &Climate,
    spans: &mut [Span; 4],
) -> Option<BiomeId> {
    let (mut rest, before) = (None, *spans);
    for zone in params.blueprint.zones().iter() {
        budget.spend(cost::ZONE_ROW);
        if zone.terrain != terrain {
            continue;
        }
        match (0..4).find(|&axis| !zone.spans[axis].contains(climate[axis])) {
            None if zone.is_the_rest() => rest = Some(zone.biome),
            None => {
                for axis in 0..4 {
                    spans[axis].from = before[axis].from.max(zone.spans[axis].from);
                    spans[axis].below = before[axis].below.min(zone.spans[axis].below);
                }
                return Some(zone.biome);
            }
            // Shrink the box until it is clear of this zone.
            Some(axis) if climate[axis] < zone.spans[axis].from.into() => {
                spans[axis].below = spans[axis].below.min(zone.spans[axis].from);
            }
            Some(axis) => spans[axis].from = spans[axis].from.max(zone.spans[axis].below),
        }
    }
    rest
}

/// A small stack is at its deepest here, so its two halves are calls of their own.
#[inline(always)]
fn look_up(
    params: &Params,
    budget: &mut StepBudget,
    terrain: Terrain,
    climate: &Climate,
) -> ZoneBox {
    let spans = &mut [Span::ANY; 4];
    let climate = &[params.height_share(climate[0]), climate[1], climate[2], climate[3]];
    let own = find_biome(params, budget, terrain, climate, spans);
    let biome = own.or_else(|| find_biome(params, budget, Terrain::Land, climate, spans));
    debug_assert!(biome.is_some(), "the check refuses land zones that leave a gap");
    budget.spend(cost::ZONE_FOUND);
    box_of(params, terrain, biome.unwrap_or(BiomeId(0)), own.is_some(), spans)
}

#[inline(never)]
fn box_of(
    params: &Params,
    terrain: Terrain,
    biome: BiomeId,
    is_own: bool,
    spans: &[Span; 4],
) -> ZoneBox {
    // From the second edition on, resources live in water that has a zone of its own.
    let has_growth = terrain == Terrain::Land || is_own && params.get(Setting::Edition) >= 2;
    let mut spans = spans.map(|span| [span.from, span.below]);
    spans[0] = spans[0].map(|share| params.ground_at_share(share.into()) as i16);
    ZoneBox {
        spans,
        slim_share: params
            .growth
            .get(biome.index())
            .filter(|_| has_growth)
            .map_or(0, |growth| growth.slim_share),
        terrain: terrain as u8,
        biome: biome.0,
    }
}
