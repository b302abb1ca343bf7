//! How a search goes about structures: by the squares that they are tried in, or through the towns.

use super::{Search, Target, generate, rings::place_on_ring};
use crate::blueprint::{Placement, Places};
use crate::chunk::Chunk;
use crate::terrain::places::{Grid, Rect, Site, Town, each_place};
use crate::terrain::{Pipeline, PlaceKind, cost, space::GridCell, step_budget::Resumable};
use crate::{ColumnPos, Feature};

/// The blocks across the squares in which towns are looked for.
const TOWN_SQUARE: i32 = 128;

impl Search {
    /// Goes through the rows that the target stands for.
    #[inline(never)]
    pub(super) fn scan_structures(
        &mut self,
        pipeline: &mut Pipeline,
        scratch: &mut Chunk,
    ) -> Resumable {
        let places = pipeline.graph.params.blueprint.places();
        for (row, placement, namesake) in places.outline().skip(self.entries.into()) {
            let is_wanted = match self.target {
                Target::Structure(wanted) => places.namesake(wanted) == Some(namesake),
                _ => placement == Placement::Entrance,
            };
            if is_wanted {
                self.try_pinned(pipeline, &places, scratch, row)?;
                self.scan_squares(pipeline, &places, scratch, row, placement)?;
            }
            (self.entries, self.ring, self.step, self.pins) = (self.entries + 1, 0, 0, 0);
            pipeline.graph.budget.stepped(cost::SKIP)?;
        }
        Ok(())
    }

    fn try_pinned(
        &mut self,
        pipeline: &mut Pipeline,
        places: &Places,
        scratch: &mut Chunk,
        row: u8,
    ) -> Resumable {
        let pins = pipeline.graph.params.blueprint.pins().unnamed();
        while let Some((pin, details)) =
            pins.get(self.pins.into()).zip(places.pins().get(self.pins.into()))
        {
            if details.structure == Some(row) {
                self.look_for(pipeline, scratch, row, [pin.x, pin.z])?;
            }
            self.pins += 1;
            pipeline.graph.budget.stepped(cost::PIN_ROW)?;
        }
        Ok(())
    }

    fn scan_squares(
        &mut self,
        pipeline: &mut Pipeline,
        places: &Places,
        scratch: &mut Chunk,
        row: u8,
        placement: Placement,
    ) -> Resumable {
        let grid = Grid::new(places, row);
        let Some(side) =
            grid.map(|grid| grid.side).or(placement.is_of_town().then_some(TOWN_SQUARE))
        else {
            return Ok(());
        };
        let centre = GridCell::holding(self.near.x(), self.near.z(), side);
        loop {
            let nearest = ((self.ring - 1) * side).max(0) as u64;
            if nearest > self.max_blocks.into()
                || self.best.is_some_and(|(square, _)| square < nearest * nearest)
            {
                return Ok(());
            }
            let GridCell { x, z } = place_on_ring(centre, self.ring, self.step);
            match &grid {
                Some(grid) => {
                    let site: Site = grid.site(&pipeline.graph.params, [x, z]);
                    if self.may_be_nearer(site.claim) {
                        self.look_for(pipeline, scratch, row, site.claim.middle())?;
                    }
                }
                None => self.scan_towns(
                    pipeline,
                    scratch,
                    row,
                    Rect::square([x * side, z * side], side),
                )?,
            }
            self.step += 1;
            if self.step >= 8 * self.ring {
                (self.ring, self.step) = (self.ring + 1, 0);
            }
            pipeline.graph.budget.stepped(cost::RING_STEP + cost::STRUCTURE_SITE)?;
        }
    }

    /// Looks into the chunks of a square that belong to a town.
    fn scan_towns(
        &mut self,
        pipeline: &mut Pipeline,
        scratch: &mut Chunk,
        row: u8,
        square: Rect,
    ) -> Resumable {
        let chunk = |[x, z]: [i32; 2]| Rect::square([16 * x, 16 * z], 16);
        let (chunks, mut built) = (square.squares(16), 0u64);
        pipeline.each_town_in(square.grown(Town::REACH_BLOCKS), &mut |town| {
            for (bit, at) in chunks.columns().enumerate() {
                built |= u64::from(town.gap_to(chunk(at)) < Town::HARBOUR_BLOCKS) << bit;
            }
        })?;
        while let Some(at) = chunks.nth(self.flank_chunks.into()).filter(|_| built != 0) {
            if built >> self.flank_chunks & 1 != 0 && self.may_be_nearer(chunk(at)) {
                self.look_for(pipeline, scratch, row, chunk(at).corner)?;
            }
            self.flank_chunks += 1;
            pipeline.graph.budget.advanced();
        }
        self.flank_chunks = 0;
        Ok(())
    }

    fn may_be_nearer(&self, rect: Rect) -> bool {
        let [x, z] = rect.nearest([self.near.x(), self.near.z()]);
        ColumnPos::new(x, z).is_ok_and(|nearest| self.is_better(nearest))
    }

    /// Considers the structures of a row in the chunk that holds a column.
    fn look_for(
        &mut self,
        pipeline: &mut Pipeline,
        scratch: &mut Chunk,
        row: u8,
        [x, z]: [i32; 2],
    ) -> Resumable {
        let Ok(pos) = ColumnPos::new(x, z) else { return Ok(()) };
        generate(&mut self.making, pipeline, pos.chunk(), scratch)?;
        each_place(&pipeline.graph.params.blueprint, scratch, &mut |place, _, _| {
            if [PlaceKind::Structure(row), PlaceKind::Dungeon(row)].contains(&place.kind) {
                self.consider(place.pos);
            }
        });
        Ok(())
    }

    /// Makes a search for the spawn start at the blueprint's spawn pin. Says whether that will do itself.
    #[inline(never)]
    pub(super) fn try_spawn_pin(
        &mut self,
        pipeline: &mut Pipeline,
        scratch: &mut Chunk,
    ) -> Resumable<bool> {
        let blueprint = pipeline.graph.params.blueprint;
        let mut pins = blueprint.pins().unnamed().iter().zip(blueprint.places().pins().iter());
        let pin = pins.find(|(_, details)| details.is_spawn).filter(|_| self.pins == 0);
        let Some(Ok(pos)) = pin.map(|(pin, _)| ColumnPos::new(pin.x, pin.z)) else {
            return Ok(false);
        };
        generate(&mut self.making, pipeline, pos.chunk(), scratch)?;
        let column = scratch.column(pos.local());
        let is_open = column.is_land() && matches!(column.feature(), Some(Feature::Pin(_)));
        (self.near, self.pins) = (pos, u8::from(!is_open));
        self.best = is_open.then_some((0, pos));
        Ok(is_open)
    }
}
