//! Clearing features, and the ways of giving room back.

use super::{
    Game,
    edits::Deed,
    events::drain,
    game::{Ample, one_of},
    ticks::MAX_TICKS,
};
use crate::model::crown;
use std::collections::BTreeSet;
use terrella::{Budget, Change, ChunkPos, ColumnPos, DimensionId, EditError, LocalColumn};

/// A call with this budget brings one feature back at most, so its events are of that one.
const REGROW_UNITS: u32 = 200;

impl Game<'_, '_> {
    pub fn fell(&mut self, choice: u8, seconds: Option<u32>) {
        let chunk = self.seat().at.chunk();
        let Some(view) = self.world.chunk(chunk) else { return };
        let roots =
            LocalColumn::all().filter(|&at| view.generated().column(at).feature().is_some());
        let Some(root) = one_of(roots.flat_map(|at| chunk.column(at)), choice) else { return };
        self.perform(Deed::Clear(root, seconds), "features cleared");
    }

    /// Has the model follow the world, in which a feature is back.
    fn bring_back(&mut self, dimension: DimensionId, root: ColumnPos, event: &'static str) {
        self.model.lands[dimension.index()].restore(self.session.atlas(dimension), root);
        self.session.touch_crown(dimension, root);
        self.session.tally.count(event);
    }

    fn check_crown(&self, dimension: DimensionId, root: ColumnPos) {
        crown(root).for_each(|column| self.check_column(dimension, column));
    }

    pub fn restore(&mut self, choice: u8) {
        let roots = self.land().cleared.iter().filter(|root| self.world.is_resident(root.chunk()));
        let Some(&root) = one_of(roots, choice) else { return };
        let result = self.world.restore_feature(root);
        let is_occupied = result == Err(EditError::Occupied) && self.land().is_built_near(root);
        if self.is_accepted(result, is_occupied.then_some(EditError::Occupied), Ample::LARGE) {
            self.bring_back(self.dimension(), root, "features restored");
        }
        self.check_crown(self.dimension(), root);
    }

    fn cleared_in(&self, chunk: ChunkPos) -> Vec<ColumnPos> {
        self.land().cleared.iter().copied().filter(|root| root.chunk() == chunk).collect()
    }

    pub fn reset(&mut self, choice: u8) {
        // Only a resident chunk shows which of its features have come back.
        let chunks = self.land().edited_chunks().into_iter();
        let can_tell =
            |&chunk: &_| self.world.is_resident(chunk) || self.cleared_in(chunk).is_empty();
        let Some(chunk) = one_of(chunks.filter(can_tell), choice) else { return };
        let (dimension, room_bytes) = (self.dimension(), self.counters.room_bytes);
        self.session.touch_chunk((dimension, chunk));
        let result = self.world.reset_chunk(chunk);
        assert_ne!(result, Err(EditError::MediumFull), "a full medium is a dead end");
        if !self.is_accepted(result, None, Ample::LARGE) {
            return;
        }
        assert!(self.counters.room_bytes >= room_bytes, "resetting a chunk took room");
        self.session.tally.count("chunks reset");
        for stack in self.land_mut().strip(chunk) {
            stack.item().inspect(|&item| self.model.gain(item, -i64::from(stack.count())));
        }
        let roots = self.cleared_in(chunk);
        for &root in &roots {
            if !self.world.chunk(chunk).unwrap().is_cleared(root.local()) {
                self.bring_back(dimension, root, "features restored");
            } else if !self.has_met_a_fault() && !self.is_short_of_memory(Ample::LARGE) {
                assert!(self.land().is_built_near(root), "a reset left {root} cleared");
            }
        }
        roots.into_iter().for_each(|root| self.check_crown(dimension, root));
        self.check_column(dimension, chunk.corner());
    }

    /// The features whose time has come.
    fn due_roots(&self) -> impl Iterator<Item = (DimensionId, ColumnPos)> {
        (0..).map(DimensionId).zip(&self.model.lands).flat_map(|(dimension, land)| {
            let due = land.due.iter().filter(|&(_, &due)| due <= self.model.clock_ms / 1000);
            due.map(move |(&root, _)| (dimension, root))
        })
    }

    /// Lets regrowth work for a moment, and has the model follow what the events tell.
    pub fn regrow(&mut self) {
        let (Some(state), Some(mut reader)) = (&mut self.regrowth, self.world.events()) else {
            return;
        };
        let result = self.world.regrow(state, &mut Budget::new(REGROW_UNITS));
        self.watch_commits(false);
        self.check_failure(result);
        let mut changed = BTreeSet::new();
        for event in drain(&self.world, &mut reader).expect("one feature makes few events") {
            let Change::Blocks { low, high } = event.change else { continue };
            let row = |z| (low.x()..=high.x()).flat_map(move |x| ColumnPos::new(x, z));
            changed.extend((low.z()..=high.z()).flat_map(row).map(|at| (event.dimension, at)));
        }
        if changed.is_empty() {
            return;
        }
        let is_it = |&(dimension, root): &(DimensionId, ColumnPos)| {
            changed == [(dimension, root)].into()
                || changed == crown(root).map(|column| (dimension, column)).collect()
        };
        let found = self.due_roots().find(is_it);
        let (dimension, root) = found.expect("only a feature that is due regrows");
        self.bring_back(dimension, root, "features regrown");
        self.check_crown(dimension, root);
    }

    /// With memory to spare, each feature that is due comes back unless someone has built near it.
    pub fn await_regrowth(&mut self) {
        let config = self.session.setup.config;
        if self.regrowth.is_none() || config.edits < 1000 || config.edited_chunks < 8 {
            return;
        }
        self.tick_while(MAX_TICKS, |game| {
            let built = &game.session.save.built;
            game.due_roots().any(|(id, root)| crown(root).all(|at| !built.contains(&(id, at))))
        });
    }
}
