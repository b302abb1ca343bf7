//! Raises and lowers the ground by its biome, blended across the zones' borders.

use super::{
    Workshop,
    grid::{NODES, SHEET},
};
use crate::Terrain;
use crate::blueprint::{Axis, Span, WHOLE, ZoneDef};
use crate::fixed::{FULL, scale};
use crate::terrain::{graph::Neighbourhood, meter::Step, plan::BLOCK};

/// A zone's lift fades in over about a tenth of each axis, centred on its bound.
const BLEND: i32 = FULL / 4;

/// How much a value belongs to a span, as a weight. Over spans that adjoin, these add up to 1.
#[inline]
fn belonging(span: Span, value: i32) -> i32 {
    let past = |bound: i16| ((value - i32::from(bound)) * (FULL / BLEND) + FULL / 2).clamp(0, FULL);
    let entered = if span.from == Span::ANY.from { FULL } else { past(span.from) };
    entered - if i32::from(span.below) == WHOLE { 0 } else { past(span.below) }
}

/// The zone's span along an axis. One that starts where the axis does has nothing to blend with.
fn span_of(zone: &ZoneDef, axis: Axis) -> Span {
    let span = zone.spans[axis as usize];
    if span.from <= 0 && axis != Axis::Patch { Span { from: Span::ANY.from, ..span } } else { span }
}

impl Workshop<'_> {
    /// Notes the range of moisture and temperature, by which later stages skip most of their tests.
    #[inline(never)]
    pub(super) fn note_weather(&mut self) {
        let area = self.job.nodes;
        for (range, nodes) in
            self.job.weather.iter_mut().zip([&self.sheet.moisture, &self.sheet.temperature])
        {
            let (mut least, mut most) = (i32::MAX, i32::MIN);
            for z in area.zs() {
                for &value in &nodes[z * NODES..][area.xs()] {
                    (least, most) = (least.min(value.into()), most.max(value.into()));
                }
            }
            *range = [least as i16, most as i16];
        }
        self.land.meter.spend(34);
    }

    /// Shifts each node by the lifts of the zones that its climate is in or near.
    #[inline(never)]
    pub(super) fn lift_biomes(&mut self) -> Step {
        let plan = &self.land.plan;
        if !plan.has_lift {
            return Ok(());
        }
        let (zones, biomes, rest) =
            (plan.blueprint.zones(), plan.blueprint.biomes().unnamed(), plan.rest_lift);
        if !self.job.shifted {
            self.sheet.shift.fill(rest as i16);
            self.job.shifted = true;
        }
        self.land.meter.spend(10);
        while let Some(zone) = zones.get(self.job.major.into()) {
            let is_in_reach = |axis: Axis, [least, most]: [i16; 2]| {
                let span = zone.spans[axis as usize];
                i32::from(span.from) - BLEND < most.into()
                    && i32::from(span.below) + BLEND > least.into()
            };
            if zone.terrain == Terrain::Land
                && is_in_reach(Axis::Moisture, self.job.weather[0])
                && is_in_reach(Axis::Temperature, self.job.weather[1])
                && let Some(biome) = biomes.get(zone.biome.index())
                && i32::from(biome.lift) * BLOCK != rest
            {
                self.lift_zone(&zone, i32::from(biome.lift) * BLOCK - rest)?;
            }
            (self.job.major, self.job.minor, self.job.least) = (self.job.major + 1, 0, 0);
            self.land.meter.stepped(6)?;
        }
        Ok(())
    }

    fn lift_zone(&mut self, zone: &ZoneDef, lift: i32) -> Step {
        let [height, moisture, temperature, patch] =
            [Axis::Height, Axis::Moisture, Axis::Temperature, Axis::Patch]
                .map(|axis| span_of(zone, axis));
        let (area, mut kept) = (self.job.nodes, Neighbourhood::default());
        while let Some(z) = area.row(self.job.least.into()) {
            for x in area.xs().skip(self.job.minor.into()) {
                let index = (z * NODES + x).min(NODES * NODES - 1);
                let wet = belonging(moisture, self.sheet.moisture[index].into());
                let mut share =
                    scale(wet, belonging(temperature, self.sheet.temperature[index].into()));
                if height != Span::ANY {
                    let ground = self.sheet.ground[4 * (z * SHEET + x)];
                    share =
                        scale(share, belonging(height, self.land.plan.height_share(ground.into())));
                }
                if patch != Span::ANY {
                    // This may pause, so the nodes before it must not be shifted again.
                    self.job.minor = (x - area.xs().start) as u8;
                    share = scale(share, belonging(patch, self.patch(&mut kept, 4 * x, 4 * z)?));
                }
                self.sheet.shift[index] =
                    self.sheet.shift[index].wrapping_add(scale(lift, share) as i16);
            }
            (self.job.least, self.job.minor) = (self.job.least + 1, 0);
            self.land.meter.stepped(18)?;
        }
        Ok(())
    }
}
