//! Finishes each column: its water, its bank, its biome, and what is built on it.

use super::{
    Output, Workshop,
    grid::{APRON, Area, NODES, SHEET, spread},
    marks::{Cover, Mark},
};
use crate::blueprint::{Setting, settings::*};
use crate::fixed::pick;
use crate::terrain::{
    Survey,
    graph::{Neighbourhood, Water},
    meter::Step,
    paint,
    plan::{BLOCK, Lot},
    zones,
};
use crate::{BiomeId, Column, Feature, Terrain};

/// The variant of a [`Feature::House`] column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::terrain) enum HousePart {
    Wall,
    Door,
    Window,
    Room,
    /// The middle of the room, under the tip of the roof.
    Ridge,
}

impl HousePart {
    /// Blocks from the floor to the tip of the roof.
    const HEIGHT: i32 = 6;

    pub(in crate::terrain) fn of(variant: u8) -> Self {
        [Self::Wall, Self::Door, Self::Window, Self::Room, Self::Ridge][usize::from(variant).min(4)]
    }
}

/// A biome with the share of its columns that hold a slim resource.
pub(super) type Habitat = (BiomeId, u16);

impl Workshop<'_> {
    #[inline(never)]
    pub(super) fn finish_columns(&mut self, out: &mut Output) -> Step {
        let (wanted, mut kept) = (self.job.wanted, Neighbourhood::default());
        let mut weather = [[self.sheet.temperature[0]; SHEET]; 2];
        // Runs know nothing of cells or images.
        let has_runs = self.land.plan.patch_from == PatchFrom::None && !self.job.painted;
        let sea = self.only_sea();
        while let Some(z) = wanted.row(self.job.major) {
            spread(&self.sheet.moisture, z, &mut weather[0]);
            if self.land.plan.is_on(Setting::Temperature) {
                spread(&self.sheet.temperature, z, &mut weather[1]);
            }
            self.land.meter.spend(14);
            let (width, first) =
                (wanted.xs().len(), usize::from(self.job.major) * wanted.xs().len());
            while let Some(columns @ [_, ..]) =
                out.columns.get_mut(first + usize::from(self.job.minor)..first + width)
            {
                let (x, index) = (
                    wanted.xs().start + usize::from(self.job.minor),
                    first + usize::from(self.job.minor),
                );
                let weather_at = |x: usize| [0, 1].map(|kind| weather[kind][x.min(SHEET - 1)]);
                let mut count =
                    if has_runs { self.run_of_columns(x, z, &weather, sea, columns) } else { 0 };
                if count == 0 {
                    (columns[0], count) = (self.column(&mut kept, x, z, weather_at(x))?, 1);
                }
                for (x, survey) in (x..x + count).zip(out.surveys.iter_mut().skip(index)) {
                    *survey = self.survey(&mut kept, x, z, weather_at(x))?;
                }
                self.job.minor += count as u8;
                self.land.meter.stepped(4)?;
            }
            (self.job.major, self.job.minor) = (self.job.major + 1, 0);
        }
        Ok(())
    }

    /// The terrain of the sea, if it is the same wherever the sheet has any.
    fn only_sea(&mut self) -> Option<Terrain> {
        match Bodies::of(self.land.plan.get(Setting::Bodies)) {
            Bodies::Oceans => Some(Terrain::Ocean),
            Bodies::Lakes | Bodies::None => Some(Terrain::Lake),
            Bodies::BySize if self.land.plan.landform == Landform::Provinces => None,
            Bodies::BySize => {
                self.land.meter.spend(6);
                let is_open =
                    self.overlay.as_ref()?.seas.iter().all(|&sea| sea == Terrain::Ocean as u8);
                (is_open && self.job.nodes == Area::ALL_NODES).then_some(Terrain::Ocean)
            }
        }
    }

    #[inline(never)]
    fn survey(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
        weather: [i16; 2],
    ) -> Step<Survey> {
        let cell = match self.land.plan.landform {
            Landform::Regions => Some(self.region(x, z)),
            _ if self.land.has_graph() => Some(self.voronoi_cell(kept, x, z)?),
            _ => (self.land.plan.patch_from == PatchFrom::Region).then(|| self.region(x, z)),
        };
        Ok(Survey {
            column: Column::ZERO,
            fine_height: self.sheet.ground[z * SHEET + x] as u16 * 2,
            moisture: weather[0] as u16,
            temperature: weather[1] as u16,
            cell: cell.map(|cell| cell.id()),
        })
    }

    /// Any column at all, where [`Self::run_of_columns`] takes only the plain ones.
    #[inline(never)]
    fn column(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
        weather: [i16; 2],
    ) -> Step<Column> {
        let (index, sea) = (z * SHEET + x, self.land.plan.sea);
        let (ground, mark) = (i32::from(self.sheet.ground[index]), self.mark(index));
        self.land.meter.spend(8);
        let (terrain, level, bed) = match mark.cover(ground, sea) {
            Cover::Dry => return self.dry_column(kept, x, z, weather),
            Cover::Sea => {
                (self.sea_terrain(kept, x, z)?, (sea / BLOCK) as u8, (ground / BLOCK) as u8)
            }
            Cover::Cut { terrain, level, bed } => {
                (terrain, level, bed.max(self.land.plan.get(Setting::Lowest) as u8))
            }
        };
        let column =
            Column::wet(bed, level, terrain, self.habitat(kept, x, z, terrain, ground, weather)?.0);
        Ok(match mark {
            _ if mark.has(Mark::MONUMENT) => column.with_feature(self.monument(x, z), 0),
            _ if mark.has(Mark::ROAD) => column.with_feature(Feature::Bridge, 0),
            _ => column,
        })
    }

    fn dry_column(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
        weather: [i16; 2],
    ) -> Step<Column> {
        let (index, sea) = (z * SHEET + x, self.land.plan.sea);
        let mut water_beside = 0;
        let sides = [index - SHEET, index - 1, index + 1, index + SHEET];
        for &beside in sides.iter().filter(|_| !self.land.plan.is_lean) {
            water_beside = water_beside.max(
                match self.mark(beside).cover(self.sheet.ground[beside].into(), sea) {
                    Cover::Dry => 0,
                    Cover::Sea => sea,
                    Cover::Cut { level, .. } => i32::from(level) * BLOCK,
                },
            );
        }
        self.land.meter.spend(5);
        // The bank rises to the water beside it.
        let (ground, mark) =
            (i32::from(self.sheet.ground[index]).max(water_beside).max(sea), self.mark(index));
        let habitat = self.habitat(kept, x, z, Terrain::Land, ground, weather)?;
        let column = Column::land((ground / BLOCK) as u8, habitat.0, water_beside > 0);
        Ok(if mark.has(Mark::MONUMENT) {
            column.with_feature(self.monument(x, z), 0)
        } else if !mark.has(Mark::TOWN) {
            if mark.has(Mark::ROAD) {
                column.with_feature(Feature::Road, 0)
            } else {
                self.scatter(column, habitat, x, z)
            }
        } else if let Some(part) = self.house_part(x, z) {
            column.with_feature(Feature::House, part as u8)
        } else {
            column.with_feature(Feature::Town, mark.has(Mark::ROAD).into())
        })
    }

    fn monument(&self, x: usize, z: usize) -> Feature {
        let pin = self
            .land
            .plan
            .blueprint
            .pins()
            .unnamed()
            .iter()
            .position(|pin| (pin.x, pin.z) == self.job.block(x, z));
        pin.map_or(Feature::Landmark, |row| Feature::Pin(row as u8))
    }

    /// Whether the sea at a column is ocean or lake.
    fn sea_terrain(&mut self, kept: &mut Neighbourhood, x: usize, z: usize) -> Step<Terrain> {
        match Bodies::of(self.land.plan.get(Setting::Bodies)) {
            Bodies::BySize => {}
            Bodies::Oceans => return Ok(Terrain::Ocean),
            Bodies::Lakes | Bodies::None => return Ok(Terrain::Lake),
        }
        if self.land.plan.landform == Landform::Provinces {
            let cell = self.voronoi_cell(kept, x, z)?;
            match self.land.water(cell)? {
                Water::Ocean => return Ok(Terrain::Ocean),
                Water::Lake => return Ok(Terrain::Lake),
                _ => {}
            }
        }
        let Some(overlay) = &self.overlay else { return Ok(Terrain::Lake) };
        // The nearest of the four nodes around that knows of a sea; a hollow far from any is a lake.
        let (first, nearest) = (z / 4 * NODES + x / 4, x >> 1 & 1 | z & 2);
        let seas = (0..4)
            .map(|turn| nearest ^ turn)
            .map(|corner| overlay.seas[first + (corner & 1) + corner / 2 * NODES]);
        Ok(seas.map(Terrain::from_bits).find(|&sea| sea != Terrain::Land).unwrap_or(Terrain::Lake))
    }

    /// The number that a column's cell or region shares.
    #[inline]
    pub(super) fn patch(&mut self, kept: &mut Neighbourhood, x: usize, z: usize) -> Step<i32> {
        if self.land.plan.patch_from == PatchFrom::None {
            Ok(0)
        } else {
            self.patch_of_cell(kept, x, z)
        }
    }

    #[inline(never)]
    fn patch_of_cell(&mut self, kept: &mut Neighbourhood, x: usize, z: usize) -> Step<i32> {
        let source = self.land.plan.patch_from;
        let is_square = source == PatchFrom::Region || self.land.plan.landform == Landform::Regions;
        let cell = if is_square { self.region(x, z) } else { self.voronoi_cell(kept, x, z)? };
        self.land.meter.spend(2);
        self.land.patch(cell, source)
    }

    #[inline(never)]
    pub(super) fn habitat(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
        terrain: Terrain,
        ground: i32,
        weather: [i16; 2],
    ) -> Step<Habitat> {
        if self.job.painted
            && terrain == Terrain::Land
            && let Some(habitat) = self.painted_habitat(x, z)
        {
            return Ok(habitat);
        }
        let climate = [ground, weather[0].into(), weather[1].into(), self.patch(kept, x, z)?];
        zones::choose(
            &mut self.sheet.choices,
            &self.land.plan,
            &mut self.land.meter,
            terrain,
            &climate,
        )?;
        Ok((self.sheet.choices[0].biome(), self.sheet.choices[0].slim_share))
    }

    #[inline(never)]
    fn painted_habitat(&mut self, x: usize, z: usize) -> Option<Habitat> {
        self.land.meter.spend(paint::UNITS);
        let (plan, (x, z)) = (&self.land.plan, self.job.block(x, z));
        let biome = paint::biome(plan, x, z)?;
        Some((biome, plan.growth.get(biome.index())?.slim_share))
    }

    /// Houses are 5 × 5 and stand on plots of 8 × 8, so none crosses a chunk border.
    fn house_part(&mut self, x: usize, z: usize) -> Option<HousePart> {
        let (plan, (block_x, block_z)) = (&self.land.plan, self.job.block(x, z));
        let lot = plan.lot(Lot::House, block_x >> 3, block_z >> 3);
        let centre = |at: usize, lot: u32| APRON + ((at - APRON) & !7) + 2 + pick(lot, 3) as usize;
        let (centre_x, centre_z) = (centre(x, lot), centre(z, lot >> 8));
        let (dx, dz) = (x as i32 - centre_x as i32, z as i32 - centre_z as i32);
        let floor = self.sheet.ground[z * SHEET + x];
        let has_headroom =
            i32::from(floor) / BLOCK + HousePart::HEIGHT <= plan.get(Setting::Height);
        self.land.meter.spend(5);
        if dx.abs() > 2 || dz.abs() > 2 || !has_headroom {
            return None;
        }
        self.land.meter.spend(30);
        let yard = (centre_z - 3..=centre_z + 3)
            .flat_map(|z| (centre_x - 3..=centre_x + 3).map(move |x| z * SHEET + x));
        if !yard
            .into_iter()
            .all(|index| self.mark(index).is_building_land() && self.sheet.ground[index] == floor)
        {
            return None;
        }
        let door = [(2, 0), (-2, 0), (0, 2), (0, -2)][(lot >> 16 & 3) as usize];
        Some(match (dx.abs(), dz.abs()) {
            _ if (dx, dz) == door => HousePart::Door,
            (0, 0) => HousePart::Ridge,
            (2, 0) | (0, 2) => HousePart::Window,
            (2, _) | (_, 2) => HousePart::Wall,
            _ => HousePart::Room,
        })
    }
}
