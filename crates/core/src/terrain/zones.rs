//! Chooses a biome from the zone table.

use super::{
    meter::{Meter, Step},
    plan::{BLOCK, Plan},
};
use crate::blueprint::{Axis, Span, WHOLE, ZoneDef};
use crate::fixed::{FULL, scale};
use crate::{BiomeId, Terrain};
use bytemuck::{Pod, Zeroable};

/// Height, moisture, temperature and patch, in ten-thousandths.
pub(super) type Climate = [i32; 4];

/// A box of climates that all give one biome, with what grows there. All zeros holds nothing.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Choice {
    from: [i16; 4],
    widths: [u16; 4],
    /// The share of columns with a resource that keeps to its own column.
    pub slim_share: u16,
    terrain: u8,
    biome: u8,
}

impl Choice {
    #[inline]
    pub fn holds(&self, terrain: Terrain, climate: &Climate) -> bool {
        self.terrain() == terrain
            && Axis::ALL.iter().all(|&axis| self.spans(axis, climate[axis as usize]))
    }

    #[inline]
    pub fn terrain(&self) -> Terrain {
        Terrain::from_bits(self.terrain)
    }

    /// Whether one value of a climate lies within the box.
    #[inline]
    pub fn spans(&self, axis: Axis, value: i32) -> bool {
        ((value - i32::from(self.from[axis as usize])) as u32) < self.widths[axis as usize].into()
    }

    #[inline]
    pub fn biome(&self) -> BiomeId {
        BiomeId(self.biome)
    }
}

/// The latest choices, newest first. Neighbouring columns mostly share one.
pub(super) type Choices = [Choice; 4];

/// Brings the choice for a climate to the front.
#[inline]
pub(super) fn choose(
    choices: &mut Choices,
    plan: &Plan,
    meter: &mut Meter,
    terrain: Terrain,
    climate: &Climate,
) -> Step {
    if choices[0].holds(terrain, climate) {
        Ok(())
    } else {
        choose_again(choices, plan, meter, terrain, climate)
    }
}

#[inline(never)]
fn choose_again(
    choices: &mut Choices,
    plan: &Plan,
    meter: &mut Meter,
    terrain: Terrain,
    climate: &Climate,
) -> Step {
    meter.spend(4);
    let kept = choices.iter().position(|choice| choice.holds(terrain, climate));
    let choice = match kept {
        Some(index) => choices[index],
        None => {
            meter.may_work()?;
            meter.cached();
            look_up(plan, meter, terrain, climate)
        }
    };
    for index in (0..kept.unwrap_or(choices.len() - 1)).rev() {
        choices[index + 1] = choices[index];
    }
    choices[0] = choice;
    Ok(())
}

fn look_up(plan: &Plan, meter: &mut Meter, terrain: Terrain, climate: &Climate) -> Choice {
    let mut spans = [Span::ANY; 4];
    let mut among = |terrain: Terrain| {
        let mut rest = None;
        let before = spans;
        for zone in plan.blueprint.zones().iter() {
            meter.spend(3);
            if zone.terrain != terrain {
                continue;
            }
            match (0..4).find(|&axis| !zone.spans[axis].contains(climate[axis])) {
                None if zone.is_the_rest() => rest = Some(zone.biome),
                None => {
                    spans = [0, 1, 2, 3].map(|axis| Span {
                        from: before[axis].from.max(zone.spans[axis].from),
                        below: before[axis].below.min(zone.spans[axis].below),
                    });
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
    };
    let biome = among(terrain).or_else(|| among(Terrain::Land)).unwrap_or_default();
    meter.spend(12);
    Choice {
        from: spans.map(|span| span.from),
        widths: spans.map(|span| (span.below - span.from) as u16),
        slim_share: plan.growth.get(biome.index()).map_or(0, |growth| growth.slim_share),
        terrain: terrain as u8,
        biome: biome.0,
    }
}

/// A zone's lift fades in over this much of each axis, centred on its bound.
const BLEND_BITS: u32 = 10;

/// How much a climate belongs to a zone, as a weight. Over zones that leave no gap, these add up to 1.
#[inline]
pub(super) fn belonging(zone: &ZoneDef, climate: &Climate) -> i32 {
    let mut share = FULL;
    for (span, &value) in zone.spans.iter().zip(climate) {
        if *span != Span::ANY {
            // Open ends, and the ends of the axis itself, have nothing beyond to blend with.
            let past = |bound: i16| {
                (((value - i32::from(bound)) << (12 - BLEND_BITS)) + FULL / 2).clamp(0, FULL)
            };
            let entered = if span.from == Span::ANY.from || span.from == 0 && value >= 0 {
                FULL
            } else {
                past(span.from)
            };
            let left = if i32::from(span.below) == WHOLE { 0 } else { past(span.below) };
            share = scale(share, entered - left);
            if share == 0 {
                return 0;
            }
        }
    }
    share
}

/// A biome's lift as a fine height.
pub(super) fn biome_lift(plan: &Plan, biome: BiomeId) -> i32 {
    plan.blueprint
        .biomes()
        .unnamed()
        .get(biome.index())
        .map_or(0, |biome| i32::from(biome.lift) * BLOCK)
}
