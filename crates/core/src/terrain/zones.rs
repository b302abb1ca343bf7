//! Chooses a biome from the zone table.

use super::{
    meter::{Meter, Step},
    plan::Plan,
};
use crate::blueprint::{Axis, Span};

use crate::{BiomeId, Terrain};
use bytemuck::{Pod, Zeroable};

/// The fine height; then moisture, temperature and patch, in ten-thousandths.
pub(super) type Climate = [i32; 4];

/// A box of climates that all give one biome, with what grows there. All zeros holds nothing.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct Choice {
    spans: [[i16; 2]; 4],
    /// The share of columns with a resource that keeps to its own column.
    pub slim_share: u16,
    terrain: u8,
    biome: u8,
}

impl Choice {
    #[inline]
    pub fn holds(&self, terrain: Terrain, climate: &Climate) -> bool {
        self.terrain() == terrain
            && self
                .spans
                .iter()
                .zip(climate)
                .all(|(&[from, below], value)| (from.into()..below.into()).contains(value))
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

/// Recent choices, the last one first. Neighbouring columns mostly share one.
pub(super) type Choices = [Choice; 6];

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
    if let Some(found) = (1..choices.len()).find(|&index| choices[index].holds(terrain, climate)) {
        choices.swap(0, found);
        return Ok(());
    }
    meter.may_work()?;
    meter.cached();
    let mut displaced = look_up(plan, meter, terrain, climate);
    for choice in choices {
        displaced = core::mem::replace(choice, displaced);
    }
    Ok(())
}

fn look_up(plan: &Plan, meter: &mut Meter, terrain: Terrain, climate: &Climate) -> Choice {
    let mut spans = [Span::ANY; 4];
    let climate = [plan.height_share(climate[0]), climate[1], climate[2], climate[3]];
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
    meter.spend(24);
    let mut spans = spans.map(|span| [span.from, span.below]);
    spans[0] = spans[0].map(|share| plan.ground_at_share(share.into()) as i16);
    Choice {
        spans,
        slim_share: plan.growth.get(biome.index()).map_or(0, |growth| growth.slim_share),
        terrain: terrain as u8,
        biome: biome.0,
    }
}
