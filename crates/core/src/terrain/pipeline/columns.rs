//! Finishes each column: its water, its bank, its biome, and what is built on it.

use super::{
    Output, Pipeline,
    grid::{APRON, Area, NODES, PADDED, spread},
    marks::{Cover, Mark},
    slope,
    stage::Stage,
};
use crate::blueprint::{Setting, settings::*};
use crate::built::{HAS_CONTINENT, HAS_IMAGES, HAS_REGIONS, HAS_SLOPES, HAS_STRUCTURES};
use crate::fixed::pick;
use crate::terrain::{
    Survey, cost,
    graph::{Neighbourhood, Water},
    paint,
    params::{BLOCK, CellSalt},
    step_budget::Resumable,
    zones,
};
use crate::{BiomeId, Column, Feature, Terrain};

/// The part of a house that stands on a [`Feature::House`] column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HousePart {
    /// A closed wall.
    Wall,
    /// The way in.
    Door,
    /// A wall with an opening at the height of the eyes.
    Window,
    /// The inside.
    Room,
    /// The middle of the room, under the tip of the roof.
    Ridge,
}

impl HousePart {
    /// Blocks from the floor to the tip of the roof.
    const HEIGHT: i32 = 6;

    pub(crate) fn of(variant: u8) -> Self {
        [Self::Wall, Self::Door, Self::Window, Self::Room, Self::Ridge][usize::from(variant).min(4)]
    }
}

/// A biome with the share of its columns that hold a slim resource.
pub(super) type Habitat = (BiomeId, u16);

impl Pipeline<'_> {
    #[inline(never)]
    pub(super) fn finish_columns(&mut self, out: &mut Output) -> Resumable {
        let (wanted, mut kept) = (self.job.wanted, Neighbourhood::default());
        let mut weather = [[self.layers.temperature[0]; PADDED]; 2];
        // A run cannot take patches or images into account.
        let has_runs = matches!(self.graph.params.patch_from, PatchFrom::None | PatchFrom::Slope)
            && !self.job.is_painted();
        let sea = self.only_sea();
        while let Some(z) = wanted.row(self.job.cursor.row) {
            spread(&self.layers.moisture, z, &mut weather[0]);
            if self.graph.params.is_on(Setting::Temperature) || self.job.is_painted() {
                spread(&self.layers.temperature, z, &mut weather[1]);
            }
            self.graph.budget.spend(cost::CLIMATE_ROW);
            let (width, first) =
                (wanted.xs().len(), usize::from(self.job.cursor.row) * wanted.xs().len());
            while let Some(columns @ [_, ..]) =
                out.columns.get_mut(first + usize::from(self.job.cursor.column)..first + width)
            {
                let (x, index) = (
                    wanted.xs().start + usize::from(self.job.cursor.column),
                    first + usize::from(self.job.cursor.column),
                );
                let weather_at = |x: usize| [0, 1].map(|kind| weather[kind][x.min(PADDED - 1)]);
                let mut count =
                    if has_runs { self.run_of_columns(x, z, &weather, sea, columns) } else { 0 };
                if count == 0 {
                    (columns[0], count) = (self.column(&mut kept, x, z, weather_at(x))?, 1);
                }
                for (x, survey) in (x..x + count).zip(out.surveys.iter_mut().skip(index)) {
                    *survey = self.survey(&mut kept, x, z, weather_at(x))?;
                }
                self.job.cursor.column += count as u8;
                self.graph.budget.stepped(cost::COLUMN_STEP)?;
            }
            self.job.cursor.next_row();
        }
        Ok(())
    }

    /// The terrain of the sea, if it is the same wherever the padded chunk has any.
    fn only_sea(&mut self) -> Option<Terrain> {
        match Bodies::of(self.graph.params.get(Setting::Bodies)) {
            Bodies::Oceans => Some(Terrain::Ocean),
            Bodies::Lakes | Bodies::None => Some(Terrain::Lake),
            Bodies::BySize if !HAS_CONTINENT || self.graph.params.is(Landform::Provinces) => None,
            Bodies::BySize => {
                self.graph.budget.spend(cost::ONLY_SEA);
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
    ) -> Resumable<Survey> {
        let cell = match self.graph.params.landform {
            Landform::Regions if HAS_REGIONS => Some(self.region(x, z)),
            _ if self.graph.has_graph() => Some(self.voronoi_cell(kept, x, z)?),
            _ => (self.graph.params.patches_from(PatchFrom::Region)).then(|| self.region(x, z)),
        };
        Ok(Survey {
            column: Column::ZERO,
            fine_height: self.layers.ground[z * PADDED + x] as u16 * 2,
            moisture: weather[0] as u16,
            temperature: weather[1] as u16,
            cell: cell.map(|cell| cell.id()),
        })
    }

    /// Finishes one column of any kind. [`Self::run_of_columns`] is quicker, but takes only plain ones.
    #[inline(never)]
    fn column(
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
    pub(super) fn water_beside(&self, index: usize) -> i32 {
        let (sea, mut highest) = (self.graph.params.sea, 0);
        for beside in [index - PADDED, index - 1, index + 1, index + PADDED] {
            highest = highest.max(
                match self.mark(beside).cover(self.layers.ground[beside].into(), sea) {
                    Cover::Dry => 0,
                    Cover::Sea => sea,
                    Cover::Cut { level, .. } => i32::from(level) * BLOCK,
                },
            );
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

    /// Whether the sea at a column is ocean or lake.
    fn sea_terrain(&mut self, kept: &mut Neighbourhood, x: usize, z: usize) -> Resumable<Terrain> {
        match Bodies::of(self.graph.params.get(Setting::Bodies)) {
            Bodies::BySize if HAS_CONTINENT => {}
            Bodies::Oceans => return Ok(Terrain::Ocean),
            _ => return Ok(Terrain::Lake),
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

    /// The number that a column's cell or region shares, or its slope.
    #[inline(always)]
    pub(super) fn patch(&mut self, kept: &mut Neighbourhood, x: usize, z: usize) -> Resumable<i32> {
        if self.graph.params.patches_from(PatchFrom::None) {
            Ok(0)
        } else {
            self.patch_of_cell(kept, x, z)
        }
    }

    #[inline(never)]
    fn patch_of_cell(&mut self, kept: &mut Neighbourhood, x: usize, z: usize) -> Resumable<i32> {
        let source = self.graph.params.patch_from;
        if HAS_SLOPES && source == PatchFrom::Slope {
            self.graph.budget.spend(cost::COLUMN_SLOPE);
            let slope = if self.job.stage == Stage::PlantTrees {
                slope::of_square
            } else {
                slope::at_column
            };
            return Ok(slope(&self.layers.shift, x, z));
        }
        let is_square = source == PatchFrom::Region || self.graph.params.is(Landform::Regions);
        let cell = if is_square { self.region(x, z) } else { self.voronoi_cell(kept, x, z)? };
        self.graph.budget.spend(cost::COLUMN_PATCH);
        self.graph.patch(cell, source)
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
    ) -> Resumable<Habitat> {
        if HAS_IMAGES
            && self.job.is_painted()
            && terrain == Terrain::Land
            && let Some(habitat) = self.painted_habitat(x, z)?
        {
            return Ok(habitat);
        }
        let climate = [ground, weather[0].into(), weather[1].into(), self.patch(kept, x, z)?];
        zones::choose(
            &mut self.layers.boxes,
            &self.graph.params,
            &mut self.graph.budget,
            terrain,
            &climate,
        )?;
        Ok((self.layers.boxes[0].biome(), self.layers.boxes[0].slim_share))
    }

    #[inline(never)]
    fn painted_habitat(&mut self, x: usize, z: usize) -> Resumable<Option<Habitat>> {
        let units = paint::units(&self.graph.params);
        self.graph.budget.afford(units)?;
        self.graph.budget.spend(units);
        let (params, (x, z)) = (&self.graph.params, self.job.block(x, z));
        let habitat = |biome: BiomeId| Some((biome, params.growth.get(biome.index())?.slim_share));
        Ok(paint::biome(params, x, z).and_then(habitat))
    }

    /// Houses are 5 × 5 and stand on plots of 8 × 8, so none crosses a chunk border.
    #[inline(never)]
    fn house_part(&mut self, x: usize, z: usize) -> Option<HousePart> {
        let (params, (block_x, block_z)) = (&self.graph.params, self.job.block(x, z));
        let hash = params.cell_hash(CellSalt::House, block_x >> 3, block_z >> 3);
        let centre =
            |at: usize, hash: u32| APRON + ((at - APRON) & !7) + 2 + pick(hash, 3) as usize;
        let (centre_x, centre_z) = (centre(x, hash), centre(z, hash >> 8));
        let (dx, dz) = (x as i32 - centre_x as i32, z as i32 - centre_z as i32);
        let floor = self.layers.ground[z * PADDED + x];
        let has_headroom =
            i32::from(floor) / BLOCK + HousePart::HEIGHT <= params.get(Setting::Height);
        self.graph.budget.spend(cost::HOUSE_PLOT);
        if dx.abs() > 2 || dz.abs() > 2 || !has_headroom {
            return None;
        }
        self.graph.budget.spend(cost::HOUSE_YARD);
        let yard = (centre_z - 3..=centre_z + 3)
            .flat_map(|z| (centre_x - 3..=centre_x + 3).map(move |x| z * PADDED + x));
        if !yard
            .into_iter()
            .all(|index| self.mark(index).is_building_land() && self.layers.ground[index] == floor)
        {
            return None;
        }
        let door = [(2, 0), (-2, 0), (0, 2), (0, -2)][(hash >> 16 & 3) as usize];
        Some(match (dx.abs(), dz.abs()) {
            _ if (dx, dz) == door => HousePart::Door,
            (0, 0) => HousePart::Ridge,
            (2, 0) | (0, 2) => HousePart::Window,
            (2, _) | (_, 2) => HousePart::Wall,
            _ => HousePart::Room,
        })
    }
}
