//! Finishes one column: its water, its bank, and what is built on it.

use super::{
    Pipeline,
    grid::{NODES, PADDED},
    marks::{Cover, Mark},
};
use crate::blueprint::{Setting, settings::*};
use crate::built::{HAS_CONTINENT, HAS_COURSES, HAS_STRUCTURES};
use crate::terrain::{
    cost,
    graph::{Neighbourhood, Water},
    params::BLOCK,
    step_budget::Resumable,
};
use crate::{Column, Feature, Terrain};

impl Pipeline<'_> {
    /// Finishes one column of any kind. [`Self::run_of_columns`] is quicker, but takes only plain ones.
    #[inline(never)]
    pub(super) fn column(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
        weather: [i16; 2],
    ) -> Resumable<Column> {
        let (index, sea) = (z * PADDED + x, self.graph.params.sea);
        let (ground, mark) = (i32::from(self.layers.ground[index]), self.mark(index));
        self.graph.budget.spend(cost::COLUMN);
        let (terrain, level, bed) = match mark.cover(ground, sea) {
            Cover::Dry => return self.dry_column(kept, x, z, weather),
            Cover::Sea => {
                (self.sea_terrain(kept, x, z)?, (sea / BLOCK) as u8, (ground / BLOCK) as u8)
            }
            Cover::Cut { terrain, level, bed } => {
                (terrain, level, bed.max(self.graph.params.get(Setting::Lowest) as u8))
            }
        };
        debug_assert!(0 < bed && bed < level, "water lies above its bed");
        let habitat = self.habitat(kept, x, z, terrain, ground, weather)?;
        let column = Column::wet(bed, level, terrain, habitat.0);
        if HAS_STRUCTURES
            && mark.has(Mark::BUILT)
            && let Some(built) = self.with_piece(column, x, z)
        {
            return Ok(built);
        }
        Ok(match mark {
            _ if mark.has(Mark::MONUMENT) && self.may_stand_in_water(x, z) => {
                column.with_feature(self.monument(x, z), 0)
            }
            _ if mark.has(Mark::ROAD) => column.with_feature(Feature::Bridge, 0),
            _ if mark.has(Mark::BUILT) => column,
            _ => self.scatter(column, habitat, x, z),
        })
    }

    fn dry_column(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
        weather: [i16; 2],
    ) -> Resumable<Column> {
        let (index, sea) = (z * PADDED + x, self.graph.params.sea);
        let water_beside = if self.graph.params.is_lean { 0 } else { self.water_beside(index) };
        self.graph.budget.spend(cost::BANK);
        // The bank rises to the water beside it.
        let (ground, mark) =
            (i32::from(self.layers.ground[index]).max(water_beside).max(sea), self.mark(index));
        let habitat = self.habitat(kept, x, z, Terrain::Land, ground, weather)?;
        let column = Column::land((ground / BLOCK) as u8, habitat.0, water_beside > 0);
        if HAS_STRUCTURES
            && mark.has(Mark::BUILT)
            && let Some(built) = self.with_piece(column, x, z)
        {
            return Ok(built);
        }
        Ok(if mark.has(Mark::MONUMENT) {
            column.with_feature(self.monument(x, z), 0)
        } else if !mark.has(Mark::TOWN) {
            if mark.has(Mark::ROAD) {
                column.with_feature(Feature::Road, 0)
            } else if mark.has(Mark::BUILT) {
                column
            } else {
                self.scatter(column, habitat, x, z)
            }
        } else if !self.graph.params.has_houses()
            && let Some(part) = self.house_part(x, z)
        {
            column.with_feature(Feature::House, part as u8)
        } else {
            column.with_feature(Feature::Town, mark.has(Mark::ROAD).into())
        })
    }

    /// The highest water next to a column, or 0 if there is none.
    #[inline(never)]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    pub(super) fn water_beside(&self, index: usize) -> i32 {
        const AROUND: usize = 2 * PADDED + 1;
        let (sea, first) = (self.graph.params.sea, index - PADDED);
        let grounds = &self.layers.ground[first..][..AROUND];
        let marks = match &self.overlay {
            Some(overlay) if HAS_COURSES && self.job.marked => &overlay.marks[first..][..AROUND],
            _ => &[],
        };
        let mut highest = 0;
        for &beside in &[0, PADDED - 1, PADDED + 1, 2 * PADDED] {
            let mark = if beside < marks.len() { marks[beside] } else { Mark::default() };
            highest = highest.max(mark.water_level(grounds[beside].into(), sea));
        }
        highest
    }

    /// From the second edition on, only a pin may.
    #[inline(never)]
    fn may_stand_in_water(&self, x: usize, z: usize) -> bool {
        !self.graph.params.is_second_edition() || self.monument(x, z) != Feature::Landmark
    }

    #[inline(never)]
    fn monument(&self, x: usize, z: usize) -> Feature {
        if !self.graph.params.has_pins() {
            return Feature::Landmark;
        }
        let pin = self
            .graph
            .params
            .blueprint
            .pins()
            .unnamed()
            .iter()
            .position(|pin| (pin.x, pin.z) == self.job.block(x, z));
        pin.map_or(Feature::Landmark, |row| Feature::Pin(row as u8))
    }

    /// The terrain of all the sea, unless that goes by the size of each body.
    #[inline]
    pub(super) fn only_sea(&self) -> Option<Terrain> {
        match Bodies::of(self.graph.params.get(Setting::Bodies)) {
            Bodies::BySize if HAS_CONTINENT => None,
            Bodies::Oceans => Some(Terrain::Ocean),
            _ => Some(Terrain::Lake),
        }
    }

    /// Whether the sea at a column is ocean or lake.
    #[inline(never)]
    pub(super) fn sea_terrain(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
    ) -> Resumable<Terrain> {
        if let Some(sea) = self.only_sea() {
            return Ok(sea);
        }
        if self.graph.params.is(Landform::Provinces) {
            let cell = self.voronoi_cell(kept, x, z)?;
            match self.graph.water(cell)? {
                Water::Ocean => return Ok(Terrain::Ocean),
                Water::Lake => return Ok(Terrain::Lake),
                _ => {}
            }
        }
        let Some(overlay) = &self.overlay else { return Ok(Terrain::Lake) };
        // The nearest of the four nodes around that lies by a sea decides. A hollow far from any is a lake.
        let (first, nearest) = (z / 4 * NODES + x / 4, x >> 1 & 1 | z & 2);
        let seas = (0..4)
            .map(|turn| nearest ^ turn)
            .map(|corner| overlay.seas[first + (corner & 1) + corner / 2 * NODES]);
        Ok(seas.map(Terrain::from_bits).find(|&sea| sea != Terrain::Land).unwrap_or(Terrain::Lake))
    }
}
