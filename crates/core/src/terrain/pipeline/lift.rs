//! Raises and lowers the ground by its biome, blended across the zones' borders.

use super::{
    Pipeline,
    grid::{NODES, PADDED, range},
};
use crate::Terrain;
use crate::blueprint::{Axis, Setting, Span, WHOLE, ZoneDef, settings::PatchFrom};
use crate::fixed::{FULL, scale};
use crate::terrain::{cost, graph::Neighbourhood, params::BLOCK, step_budget::Resumable};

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

impl Pipeline<'_> {
    /// Notes the range of moisture and temperature, by which later stages skip most of their tests.
    #[inline(never)]
    pub(super) fn note_climate_range(&mut self) {
        let (params, layers) = (&self.graph.params, &self.layers);
        let is_even = !params.is_on(Setting::Temperature) && !params.has_images();
        let temperature = if is_even {
            [layers.temperature[0].into(); 2]
        } else {
            range(&layers.temperature, self.job.nodes)
        };
        self.job.climate_range = [range(&layers.moisture, self.job.nodes), temperature]
            .map(|ends| ends.map(|end| end as i16));
        self.graph.budget.spend(cost::CLIMATE_RANGE);
    }

    /// Shifts each node by the lifts of the zones that its climate is in or near.
    #[inline(never)]
    pub(super) fn lift_biomes(&mut self) -> Resumable {
        let params = &self.graph.params;
        if !params.has_lift {
            return Ok(());
        }
        let (zones, biomes, rest) =
            (params.blueprint.zones(), params.blueprint.biomes().unnamed(), params.rest_lift);
        if !self.job.shifted {
            self.layers.shift.fill(rest as i16);
            self.job.shifted = true;
        }
        self.graph.budget.spend(cost::LIFT_START);
        while let Some(zone) = zones.get(self.job.cursor.entry.into()) {
            let is_in_reach = |axis: Axis, [least, most]: [i16; 2]| {
                let span = zone.spans[axis as usize];
                i32::from(span.from) - BLEND < most.into()
                    && i32::from(span.below) + BLEND > least.into()
            };
            if zone.terrain == Terrain::Land
                && is_in_reach(Axis::Moisture, self.job.climate_range[0])
                && is_in_reach(Axis::Temperature, self.job.climate_range[1])
                && let Some(biome) = biomes.get(zone.biome.index())
                && i32::from(biome.lift) * BLOCK != rest
            {
                self.lift_zone(&zone, i32::from(biome.lift) * BLOCK - rest)?;
            }
            self.job.cursor.next_entry();
            self.graph.budget.stepped(cost::LIFT_ZONE)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn lift_zone(&mut self, zone: &ZoneDef, lift: i32) -> Resumable {
        let [height, moisture, temperature, patch] =
            [Axis::Height, Axis::Moisture, Axis::Temperature, Axis::Patch]
                .map(|axis| span_of(zone, axis));
        let (area, mut kept) = (self.job.nodes, Neighbourhood::default());
        while let Some(z) = area.row(self.job.cursor.row) {
            for x in area.xs().skip(self.job.cursor.column.into()) {
                let index = (z * NODES + x).min(NODES * NODES - 1);
                let wet = belonging(moisture, self.layers.moisture[index].into());
                let mut share =
                    scale(wet, belonging(temperature, self.layers.temperature[index].into()));
                if height != Span::ANY {
                    let ground = self.layers.ground[4 * (z * PADDED + x)];
                    share = scale(
                        share,
                        belonging(height, self.graph.params.height_share(ground.into())),
                    );
                }
                if self.graph.params.patches_from(PatchFrom::Slope) {
                    // The slope is not known yet, so a zone lifts if it holds level ground.
                    share *= i32::from(patch.contains(0));
                } else if patch != Span::ANY {
                    // This may pause, so the nodes before it must not be shifted again.
                    self.job.cursor.column = (x - area.xs().start) as u8;
                    share = scale(share, belonging(patch, self.patch(&mut kept, 4 * x, 4 * z)?));
                }
                self.layers.shift[index] =
                    self.layers.shift[index].wrapping_add(scale(lift, share) as i16);
            }
            self.job.cursor.next_row();
            self.graph.budget.stepped(cost::LIFT_ROW)?;
        }
        Ok(())
    }
}
