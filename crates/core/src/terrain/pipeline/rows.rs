//! Finishes the wanted columns row by row: plain ones in runs, and the others one by one.

use super::{
    Output, Pipeline,
    grid::{APRON, PADDED, Row, spread},
    runs::Zone,
};
use crate::blueprint::{Setting, settings::*};
use crate::built::{HAS_COURSES, HAS_REGIONS, HAS_SPEED};
use crate::terrain::{Survey, cost, graph::Neighbourhood, step_budget::Resumable};
use crate::{CHUNK_SIDE, Column};

impl Pipeline<'_> {
    #[inline(never)]
    pub(super) fn finish_columns(&mut self, out: &mut Output) -> Resumable {
        let (wanted, mut kept) = (self.job.wanted, Neighbourhood::default());
        let weather = [[self.layers.temperature[0]; PADDED]; 2];
        let row = &mut Row { z: 0, shores: 0, weather, has_weather: false };
        let (width, sea) = (wanted.xs().len(), self.graph.params.sea);
        // A run cannot take images into account, and a single column would gain nothing by it.
        let has_runs = HAS_SPEED && !self.job.is_painted() && width > 1;
        let (mut seas, zone) = (None, &mut Zone::default());
        while let Some(z) = wanted.row(self.job.cursor.row) {
            (row.z, row.has_weather) = (z, false);
            if has_runs && !self.graph.params.is_lean {
                let under_sea = |z| under_sea(&self.layers.ground, z, sea);
                let (north, here) = seas.unwrap_or_else(|| (under_sea(z - 1), under_sea(z)));
                let south = under_sea(z + 1);
                (row.shores, seas) = (north | south | here << 1 | here >> 1, Some((here, south)));
            }
            let marked = if has_runs { self.near_marks(z) } else { u32::MAX };
            let first = usize::from(self.job.cursor.row) * width;
            let columns = &mut out.columns[first..first + width];
            // Most rows begin in the zone in which the last one ended.
            let is_plain = marked == 0 && self.job.cursor.column == 0 && !zone.is_of_cell;
            if is_plain {
                self.job.cursor.column = self.run_of_columns(zone, row, APRON, columns) as u8;
            }
            if usize::from(self.job.cursor.column) < width {
                self.finish_row(&mut kept, zone, row, marked, columns)?;
            }
            if let Some(surveys) = out.surveys.get_mut(first..first + width) {
                self.survey_row(&mut kept, row, surveys)?;
            }
            self.job.cursor.next_row();
            self.graph.budget.stepped(cost::COLUMN_ROW)?;
        }
        Ok(())
    }

    /// Finishes a row from the cursor on: the columns that are `marked` one by one, and the others in runs.
    #[inline(never)]
    fn finish_row(
        &mut self,
        kept: &mut Neighbourhood,
        zone: &mut Zone,
        row: &mut Row,
        marked: u32,
        out: &mut [Column],
    ) -> Resumable {
        while let Some(columns @ [_, ..]) = out.get_mut(self.job.cursor.column.into()..) {
            let (x, mut count) =
                (self.job.wanted.xs().start + usize::from(self.job.cursor.column), 0);
            if HAS_SPEED && marked >> x & 1 == 0 {
                let plain =
                    if marked >> x == 0 { PADDED } else { (marked >> x).trailing_zeros() as usize };
                let plain = plain.min(columns.len());
                self.find_zone(kept, row, x, zone)?;
                count = self.run_of_columns(zone, row, x, &mut columns[..plain]);
            }
            if count == 0 {
                let weather = self.weather_at(row, x);
                (columns[0], count) = (self.column(kept, x, row.z, weather)?, 1);
            }
            self.job.cursor.column += count as u8;
            self.graph.budget.stepped(cost::COLUMN_STEP)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn weather<'r>(&mut self, row: &'r mut Row) -> &'r [[i16; PADDED]; 2] {
        if !row.has_weather {
            self.spread_weather(row);
        }
        &row.weather
    }

    #[inline]
    pub(super) fn weather_at(&mut self, row: &mut Row, x: usize) -> [i16; 2] {
        let [moisture, temperature] = self.weather(row);
        [moisture[x], temperature[x]]
    }

    #[inline(never)]
    fn spread_weather(&mut self, row: &mut Row) {
        row.has_weather = true;
        spread(&self.layers.moisture, row.z, &mut row.weather[0]);
        self.graph.budget.spend(cost::CLIMATE_ROW);
        if self.graph.params.is_on(Setting::Temperature) || self.job.is_painted() {
            spread(&self.layers.temperature, row.z, &mut row.weather[1]);
            self.graph.budget.spend(cost::CLIMATE_ROW);
        }
    }

    /// A bit for each column of a row that may be marked, or lie beside one that is.
    #[inline]
    fn near_marks(&self, z: usize) -> u32 {
        let overlay = self.overlay.as_ref().filter(|_| HAS_COURSES && self.job.marked);
        match overlay.and_then(|overlay| overlay.marked_columns.get(z - 1..=z + 1)) {
            Some(&[north, here, south]) => north | south | here | here << 1 | here >> 1,
            _ => 0,
        }
    }

    #[inline(never)]
    fn survey_row(
        &mut self,
        kept: &mut Neighbourhood,
        row: &mut Row,
        out: &mut [Survey],
    ) -> Resumable {
        let z = row.z;
        for (x, survey) in self.job.wanted.xs().zip(out) {
            let cell = match self.graph.params.landform {
                Landform::Regions if HAS_REGIONS => Some(self.region(x, z)),
                _ if self.graph.has_graph() => Some(self.voronoi_cell(kept, x, z)?),
                _ => self.graph.params.patches_from(PatchFrom::Region).then(|| self.region(x, z)),
            };
            let [moisture, temperature] = self.weather_at(row, x);
            *survey = Survey {
                column: Column::ZERO,
                fine_height: self.layers.ground[z * PADDED + x] as u16 * 2,
                moisture: moisture as u16,
                temperature: temperature as u16,
                cell: cell.map(|cell| cell.id()),
            };
        }
        Ok(())
    }
}

/// A bit for each column of a row whose ground is under the sea, as far as the chunk's own touch it.
#[inline(never)]
#[cfg_attr(thumbv4t, instruction_set(arm::a32))]
fn under_sea(ground: &[i16], z: usize, sea: i32) -> u32 {
    let row = &ground[z * PADDED..][APRON - 1..APRON + CHUNK_SIDE + 1];
    let mut bits = 0;
    for &ground in row {
        bits = bits >> 1 | (i32::from(ground) - sea) as u32 & 1 << 31;
    }
    bits >> (u32::BITS as usize - row.len() - (APRON - 1))
}
