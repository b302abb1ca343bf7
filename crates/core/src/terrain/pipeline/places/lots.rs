//! Lays out the buildings of the part of a town that lies in one chunk.

use super::frontage::{Frontage, Lot};
use super::{Pipeline, index_of};
use crate::blueprint::{Placement, Places, Setting, Side, TownSize};
use crate::chunk::Placed;
use crate::terrain::params::BLOCK;
use crate::terrain::pipeline::marks::{Cover, Mark};
use crate::terrain::places::{Chance, Piece, Rect, Town, door_of};
use crate::terrain::{cost, step_budget::Resumable};

/// What a chunk tries to build, in this order, along each of its sides.
const TASKS: [Placement; 8] = {
    use Placement::*;
    [Tower, Wall, Sign, Harbour, Centre, Field, House, Field]
};
/// The ground of a lot lies at most so many blocks above or below the street.
const LOT_SLOPE_BLOCKS: u8 = 3;
/// Where the street has no room, a building moves back from it by one of these.
const SETBACKS: [i32; 4] = [0, 2, 4, 7];

fn is_free(lots: &[u16; 16], [x, z]: [i32; 2]) -> bool {
    lots[z as usize & 15] >> (x & 15) & 1 != 0
}

impl<'a> Pipeline<'a> {
    /// The cursor's entries are the tasks, four sides each. Its parts are the setbacks, and its
    /// columns count along a side.
    #[inline(never)]
    pub(super) fn build_town(&mut self, places: &Places<'a>) -> Resumable {
        let (corner, trees) = (self.job.corner(), self.graph.params.trees);
        let chunk = Rect::square(corner, 16);
        let rank =
            |town: &&Town| (!town.has_block(town.block_of(corner)), town.outside(chunk.middle()));
        let nearest = self.works().and_then(|works| works.towns().iter().min_by_key(rank).copied());
        let Some(town) = nearest.filter(|town| town.gap_to(chunk) < Town::HARBOUR_BLOCKS) else {
            return Ok(());
        };
        let block = town.block_of(corner);
        if !self.job.cursor.is_prepared {
            self.pave_streets(&town, block)?;
            let centre = Rect::square(town.centre, 1).seen_from(corner).corner;
            self.works().map(|works| works.add(Placed::town(town.size(), centre, town.pin)));
            (self.job.cursor.is_prepared, self.job.cursor.part) = (true, 0);
        }
        let hash = Chance::Lot.at(trees, 0, corner);
        while let Some(&placement) = TASKS.get(usize::from(self.job.cursor.entry / 4)) {
            let entry = self.job.cursor.entry;
            let side = Side::of((entry as u8).wrapping_add(hash as u8));
            // Counting begins at the end that is farther from the crossing.
            let frontage = Frontage { side, is_reversed: block[side as usize & 1] >= 0 };
            let key = trees.layer(hash as i32 ^ i32::from(entry));
            let lot = Lot { places, town: &town, block, placement, frontage, key };
            if self.is_wanted(&lot, hash >> 8, entry / 4) {
                match placement {
                    Placement::Wall => self.build_wall(&lot),
                    Placement::Tower => self.build_tower(&lot)?,
                    Placement::Harbour => self.build_harbour(&lot)?,
                    _ => self.build_along_street(&lot)?,
                }
            }
            self.job.cursor.next_entry();
            self.graph.budget.stepped(cost::LOT_TASK)?;
            self.finish_building(places)?;
        }
        Ok(())
    }

    fn has_piece_in(&mut self, places: &Places, rect: Rect) -> bool {
        let is_in_the_way = |piece: Piece| !piece.is_sealed() && piece.rect().meets(rect);
        let pieces = self.works().map_or(&[][..], |works| works.pieces());
        pieces.iter().filter_map(|&placed| Piece::new(places, placed)).any(is_in_the_way)
    }

    fn count_built(&mut self, places: &Places, placement: Placement) -> usize {
        let is_one = |placed: &&Placed| {
            placed.kind == Placed::STRUCTURE && places.placement(placed.row) == Some(placement)
        };
        self.works().map_or(0, |works| works.pieces().iter().filter(is_one).count())
    }

    #[inline(never)]
    fn is_wanted(&mut self, lot: &Lot, hash: u32, task: u16) -> bool {
        let (town, Frontage { side, .. }) = (lot.town, lot.frontage);
        let (street, size) = (lot.street(side), town.size());
        let is_first = self.count_built(lot.places, lot.placement) == 0;
        let is_outer = Side::ALL.iter().any(|&side| town.ends_at(lot.block, side));
        let is_walled =
            size == TownSize::Capital && town.has_block(lot.block) && town.ends_at(lot.block, side);
        match lot.placement {
            Placement::Wall | Placement::Tower => is_walled,
            Placement::Harbour => is_first,
            // One of the two chunks at each end of a main street has its sign.
            Placement::Sign => {
                let end = lot.frontage.start();
                street == Town::MAIN_STREET && town.ends_at(lot.block, end) && end.turned(1) == side
            }
            Placement::Centre => {
                // The landform's own square lies across the crossing from this chunk.
                let away = |axis: usize| -i32::from(town.centre[axis] >= town.crossing()[axis]);
                street > 0 && is_first && lot.block == [0, 1].map(away)
            }
            Placement::Field => {
                let share = [176, 104, 56, 0][size as usize];
                let is_leftover = usize::from(task) == TASKS.len() - 1 && size < TownSize::Capital;
                street > 0 && is_first && is_outer && (is_leftover || hash & 0xff < share)
            }
            _ => street > 0,
        }
    }

    fn build_on(&mut self, row: u8, turns: u8, rect: Rect, y: u8) -> bool {
        self.build(Placed::structure(row, turns, rect.corner, y).ending_at(rect.last()))
    }

    fn build_wall(&mut self, lot: &Lot<'_, 'a>) {
        let (row, units) = lot.choose(0, false, &|_| true);
        self.graph.budget.spend(units);
        if let Some((row, (_, model))) = row.and_then(|row| Some((row, lot.places.piece(row)?))) {
            let rect = lot.frontage.rect(0, 0, [16, model.size()[2].into()]);
            self.build_on(row, lot.frontage.side as u8, rect, 1);
        }
    }

    /// A tower stands beside the gate in a chunk that has one, and otherwise at its outer end.
    fn build_tower(&mut self, lot: &Lot<'_, 'a>) -> Resumable {
        let has_gate = lot.street(lot.frontage.start().turned(2)) == Town::MAIN_STREET;
        let frontage =
            Frontage { is_reversed: lot.frontage.is_reversed != has_gate, ..lot.frontage };
        let (along, lot) = (lot.street(frontage.start()), Lot { frontage, ..*lot });
        if has_gate || lot.town.ends_at(lot.block, frontage.start()) {
            self.graph.budget.afford(cost::LOT)?;
            self.build_at(&lot, along, 0);
        }
        Ok(())
    }

    fn lots(&mut self) -> [u16; 16] {
        self.works().map_or([0; 16], |works| works.lots)
    }

    /// How many free columns lie behind each column of a line along the side, within the chunk.
    fn free_depths(&mut self, frontage: Frontage, along: i32, back: i32) -> [u8; 16] {
        let (lots, sea) = (self.lots(), self.graph.params.sea);
        let (mut depths, mut most) = ([0; 16], 16 - back);
        let floor = self.cover_at(frontage.column((along + 2).min(15), back - 1)).1;
        let [out_x, out_z] = frontage.side.step();
        for (depth, along) in depths.iter_mut().zip(along..16) {
            let (mut at, mut free) = (frontage.column(along, back), 0);
            while free < most && is_free(&lots, at) {
                // A free column is dry, so its marks need no look.
                let height = i32::from(self.layers.ground[index_of(at)]).max(sea) / BLOCK;
                if (height as u8).abs_diff(floor) > LOT_SLOPE_BLOCKS {
                    break;
                }
                (at, free) = ([at[0] - out_x, at[1] - out_z], free + 1);
            }
            most = free;
            *depth = most as u8;
            if most == 0 {
                break;
            }
        }
        depths
    }

    /// Builds with a corner so far along the side and back from it, if anything fits. Gives its width.
    #[inline(never)]
    fn build_at(&mut self, lot: &Lot<'_, 'a>, along: i32, back: i32) -> Option<i32> {
        let depths = self.free_depths(lot.frontage, along, back);
        self.graph
            .budget
            .spend(depths.iter().map(|&depth| u32::from(depth)).sum::<u32>() * cost::LOT_COLUMN);
        if depths[0] == 0 {
            return None;
        }
        let fits = |[width, depth]: [i32; 2]| {
            depths.get(width as usize - 1).is_some_and(|&free| i32::from(free) >= depth)
        };
        // A house is set back only in a chunk that has none. At the crossing, any will do then.
        let is_needed = back > lot.street(lot.frontage.side)
            && lot.block.iter().all(|at| (-1..=0).contains(at));
        let may_stay_empty = lot.placement == Placement::House && !is_needed;
        let (row, units) = lot.choose(lot.key.hash2(along, back), may_stay_empty, &fits);
        self.graph.budget.spend(units);
        let (structure, model) = lot.places.piece(row?)?;
        self.graph.budget.spend(cost::LOT_DOOR);
        let (turns, size) = lot.frontage.face(&model);
        let (rect, step) = (lot.frontage.rect(along, back, size), lot.frontage.side.step());
        // The floor is level with the ground that lies before the door.
        let door = door_of(&model, turns);
        let edge =
            rect.nearest([0, 1].map(|axis| rect.corner[axis] + door[axis] + 16 * step[axis]));
        let before = |steps: i32| [0, 1].map(|axis| edge[axis] + steps * step[axis]);
        let (cover, y) = self.cover_at(before(back.min(1)));
        let top = i32::from(y) + i32::from(model.size()[1]) - i32::from(structure.sink);
        let (is_house, street) = (lot.placement == Placement::House, lot.street(lot.frontage.side));
        let mut path = (1..=back - street).map(before).filter(|_| is_house);
        let lots = self.lots();
        let is_road = |at| self.mark(index_of(at)).has(Mark::ROAD);
        let is_fit = matches!(cover, Cover::Dry)
            && y > structure.sink
            && top <= self.graph.params.get(Setting::Height)
            && path.all(|at| is_free(&lots, at) || is_road(at))
            && (!is_house || is_road(before(back - street + 1)));
        if !is_fit || !self.build_on(row?, turns, rect, y) {
            return None;
        }
        if is_house {
            let works = self.works()?;
            works.sequel = works.sequel.with_path(edge, step, back - street);
        }
        Some(size[0])
    }

    /// Lines the street with houses, or puts one of anything else beside it.
    #[inline(never)]
    fn build_along_street(&mut self, lot: &Lot<'_, 'a>) -> Resumable {
        let (is_house, street) = (lot.placement == Placement::House, lot.street(lot.frontage.side));
        let gap = i32::from(lot.town.size() < TownSize::Town);
        while let Some(setback) = SETBACKS.get(usize::from(self.job.cursor.part)) {
            while let along @ ..16 = i32::from(self.job.cursor.column) {
                // Most columns of a built-up side are taken, and need no more than this look.
                let first = lot.frontage.column(along, street + setback);
                if !is_free(&self.lots(), first) {
                    self.job.cursor.column += 1;
                    self.graph.budget.stepped(cost::TAKEN_LOT)?;
                    continue;
                }
                self.graph.budget.afford(cost::LOT)?;
                let width = self.build_at(lot, along, street + setback);
                if width.is_some() && !is_house {
                    return Ok(());
                }
                self.job.cursor.column += width.map_or(1, |width| width + gap) as u8;
                self.graph.budget.stepped(cost::LOT_TASK)?;
                self.finish_building(lot.places)?;
            }
            if lot.placement == Placement::Field
                || is_house && self.count_built(lot.places, lot.placement) > 0
            {
                break;
            }
            self.job.cursor.next_part();
        }
        Ok(())
    }

    /// Looks for a shore from which a harbour's far end lies in still water. The cursor's rows count
    /// back from the side.
    #[inline(never)]
    fn build_harbour(&mut self, lot: &Lot<'_, 'a>) -> Resumable {
        let frontage = lot.frontage;
        let mut far_side = [1, 8, 14].into_iter().map(|along| frontage.column(along, 15));
        if far_side.all(|at| self.still_water_at(at).is_none()) {
            return Ok(());
        }
        let (row, units) = lot.choose(lot.key.hash2(0, 0), false, &|_| true);
        self.graph.budget.spend(units);
        let Some((row, (_, model))) = row.and_then(|row| Some((row, lot.places.piece(row)?)))
        else {
            return Ok(());
        };
        let (turns, size @ [width, depth]) = frontage.face(&model);
        while let Some(back) = (0..=16 - depth).rev().nth(self.job.cursor.row.into()) {
            for along in 0..=16 - width {
                let at = |aside: i32, steps: i32| frontage.column(along + aside, back + steps);
                let Some(level) = self.still_water_at(at(width / 2, depth / 2)) else { continue };
                let ((cover, shore), rect) =
                    (self.cover_at(at(width / 2, 0)), frontage.rect(along, back, size));
                let is_taken = |at| self.mark(index_of(at)).has(Mark::ROAD | Mark::MONUMENT);
                if matches!(cover, Cover::Dry)
                    && shore <= level.saturating_add(2)
                    && [0, width - 1]
                        .iter()
                        .all(|&aside| self.still_water_at(at(aside, depth - 1)).is_some())
                    && !rect.columns().any(is_taken)
                    && !self.has_piece_in(lot.places, rect)
                {
                    self.build_on(row, turns, rect, level);
                    return Ok(());
                }
            }
            self.job.cursor.row += 1;
            self.graph.budget.stepped(cost::HARBOUR_ROW)?;
        }
        Ok(())
    }
}
