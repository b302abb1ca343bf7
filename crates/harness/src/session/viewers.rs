//! Players coming and going, and what each of them sees.

use super::{Game, game::check, ticks::MAX_TICKS};
use crate::model::{BEYOND, Site};
use std::collections::BTreeSet;
use terrella::{ChunkPos, ChunkState, ColumnPos, DimensionId, ViewerError, ViewerId};

/// A world with too little memory loads the columns within this reach of a player.
const LOADED_REACH: i32 = 3;

/// A player, who is still there after a restart.
#[derive(Clone, Copy)]
pub struct Seat {
    pub dimension: DimensionId,
    pub at: ColumnPos,
    radius: u8,
    /// The middle of its square, as of the last look at all squares.
    centre: ChunkPos,
}

impl Seat {
    pub const fn first(radius: u8) -> Self {
        Self {
            dimension: DimensionId::FIRST,
            at: ColumnPos::ORIGIN,
            radius,
            centre: ChunkPos::ORIGIN,
        }
    }

    fn columns_within(self, reach: i32) -> impl Iterator<Item = (DimensionId, ColumnPos)> {
        let row = move |dz| (-reach..=reach).flat_map(move |dx| self.at.offset(dx, dz));
        (-reach..=reach).flat_map(row).map(move |column| (self.dimension, column))
    }
}

fn square_chunks(radius: u8) -> u32 {
    (2 * u32::from(radius) + 1).pow(2)
}

impl Game<'_, '_> {
    pub fn seat(&self) -> Seat {
        self.session.seats[self.session.active]
    }

    pub fn seat_mut(&mut self) -> &mut Seat {
        &mut self.session.seats[self.session.active]
    }

    /// Puts every player back where the last restart found it.
    pub fn take_seats(&mut self) {
        self.world.set_radius(self.session.seats[0].radius).unwrap();
        for seat in &self.session.seats {
            let is_first = self.viewers.is_empty();
            let id =
                if is_first { Ok(ViewerId::FIRST) } else { self.world.add_viewer(seat.radius) };
            self.world.select(id.unwrap()).unwrap().enter(seat.dimension, seat.at).unwrap();
            self.viewers.extend(id);
        }
        self.turn(self.session.active);
    }

    /// Lets another player act.
    pub fn turn(&mut self, seat: usize) {
        self.session.active = seat % self.viewers.len();
        self.world.select(self.viewers[self.session.active]).unwrap();
        assert_eq!(self.world.dimension_id(), self.dimension());
    }

    /// Why the pool cannot take so many chunks more and so many fewer.
    fn pool_refusal(&self, more: u32, fewer: u32) -> Option<ViewerError> {
        let config = self.session.setup.config;
        let taken: u32 = self.session.seats.iter().map(|seat| square_chunks(seat.radius)).sum();
        let fits = taken + more - fewer <= config.chunks.max(square_chunks(config.radius));
        (!fits).then_some(ViewerError::PoolTooSmall)
    }

    pub fn join(&mut self, radius: u8) {
        let is_full = self.viewers.len() == usize::from(self.session.setup.config.viewers);
        let refusal = is_full.then_some(ViewerError::TooManyViewers);
        let added = self.world.add_viewer(radius);
        assert_eq!(added.err(), refusal.or(self.pool_refusal(square_chunks(radius), 0)));
        if let Ok(id) = added {
            let seat = Seat { radius, ..self.seat() };
            self.session.seats.push(seat);
            self.viewers.push(id);
            self.world.select(id).unwrap().enter(seat.dimension, seat.at).unwrap();
            self.turn(self.viewers.len() - 1);
            self.session.tally.count("viewers added");
        }
    }

    pub fn leave(&mut self) {
        let id = self.viewers[self.session.active];
        if id == ViewerId::FIRST {
            return assert_eq!(self.world.remove_viewer(id), Err(ViewerError::FirstViewer));
        }
        self.world.remove_viewer(id).unwrap();
        assert_eq!(self.world.select(id).err(), Some(ViewerError::NoSuchViewer));
        self.viewers.remove(self.session.active);
        self.session.seats.remove(self.session.active);
        self.turn(0);
        self.session.tally.count("viewers removed");
    }

    pub fn zoom(&mut self, radius: u8) {
        let refusal = self.pool_refusal(square_chunks(radius), square_chunks(self.seat().radius));
        assert_eq!(self.world.set_radius(radius).err(), refusal);
        if refusal.is_none() {
            self.seat_mut().radius = radius;
        }
    }

    pub fn portal(&mut self) {
        let other = if self.dimension() == BEYOND { DimensionId::FIRST } else { BEYOND };
        if let Some(batch) = &mut self.batch {
            return batch.push(super::edits::Deed::Enter(other));
        }
        let result = self.world.enter(other, self.seat().at);
        if self.session.setup.beyond.is_none() {
            return assert_eq!(result, Err(ViewerError::NoSuchDimension));
        }
        result.unwrap();
        self.seat_mut().dimension = other;
        self.session.tally.count("portals passed");
    }

    fn each_viewer(&mut self, mut visit: impl FnMut(&mut Self)) {
        let active = self.session.active;
        for seat in 0..self.viewers.len() {
            self.turn(seat);
            visit(self);
        }
        self.turn(active);
    }

    pub fn supply_all(&mut self) {
        self.each_viewer(|game| game.atlas().supply(&mut game.world));
    }

    /// The chunks in all squares.
    pub fn sites_in_view(&mut self) -> BTreeSet<Site> {
        let mut sites = BTreeSet::new();
        self.each_viewer(|game| {
            let (centre, radius) = (game.world.centre(), i32::from(game.seat().radius));
            game.seat_mut().centre = centre;
            let row = |dz| (-radius..=radius).flat_map(move |dx| centre.offset(dx, dz));
            sites.extend((-radius..=radius).flat_map(row).map(|chunk| (game.dimension(), chunk)));
        });
        sites
    }

    /// The columns next to the players, in chunks of their own squares that are not resident.
    fn crowded_columns(&self) -> impl Iterator<Item = (DimensionId, ColumnPos)> {
        let columns = self.session.seats.iter().flat_map(|seat| {
            let is_seen =
                |(_, at): &(_, ColumnPos)| at.chunk().distance(seat.centre) <= seat.radius.into();
            seat.columns_within(1).filter(is_seen)
        });
        columns.filter(|&(dimension, column)| {
            let state = self.world.dimension(dimension).unwrap().chunk_state(column.chunk());
            matches!(state, ChunkState::NoRoom | ChunkState::Queued)
        })
    }

    /// Whether memory could hold what lies around all players, if it held nothing else.
    fn do_surroundings_fit(&self) -> bool {
        let (seats, lands) = (self.session.seats.iter(), &self.model.lands);
        let near: BTreeSet<_> = seats.flat_map(|seat| seat.columns_within(LOADED_REACH)).collect();
        let sites: BTreeSet<_> = near.iter().map(|&(id, column)| (id, column.chunk())).collect();
        let mut edits = 0;
        for &(dimension, chunk) in &sites {
            // Players in one chunk share the rectangle that holds all their surroundings.
            let own = || near.iter().filter(|(id, at)| (*id, at.chunk()) == (dimension, chunk));
            let span = |axis: fn(ColumnPos) -> i32| {
                let values = || own().map(|&(_, column)| axis(column));
                values().min().unwrap()..=values().max().unwrap()
            };
            let (land, xs) = (&lands[dimension.index()], span(ColumnPos::x));
            let columns =
                span(ColumnPos::z).flat_map(|z| xs.clone().flat_map(move |x| ColumnPos::new(x, z)));
            edits += columns.map(|column| land.most_edits_in(column)).sum::<usize>();
            edits += land.cleared.iter().filter(|root| root.chunk().distance(chunk) <= 1).count();
        }
        let (config, touched) = (self.session.setup.config, &self.session.save.touched);
        let lists = sites.iter().filter(|site| touched.contains_key(site)).count();
        edits <= config.edits as usize && lists <= config.edited_chunks as usize
    }

    /// However large the builds around them, the players get to read the columns next to them.
    pub fn check_surroundings(&mut self) {
        if self.counters.not_loaded == 0 || self.has_met_a_fault() || !self.do_surroundings_fit() {
            return;
        }
        self.sites_in_view();
        let blocks = |game: &Self, (dimension, column)| -> Option<Vec<_>> {
            let view = game.world.dimension(dimension)?;
            game.session.atlas(dimension).blocks_of(column).map(|pos| view.block(pos)).collect()
        };
        let is_blind = |game: &Self| {
            let is_hidden = |(id, column): (_, ColumnPos)| {
                game.world.dimension(id).unwrap().block(column.at(0)).is_none()
            };
            !game.has_met_a_fault() && game.crowded_columns().any(is_hidden)
        };
        self.tick_while(MAX_TICKS / 10, is_blind);
        assert!(!is_blind(self), "a player cannot read the next column; {:?}", self.counters);
        let mut read = 0;
        for (dimension, column) in self.crowded_columns() {
            let Some(found) = blocks(self, (dimension, column)) else { continue };
            let world = (self.world.dimension(dimension).unwrap(), &self.glossary);
            let (land, atlas) =
                (&self.model.lands[dimension.index()], self.session.atlas(dimension));
            check(land.compare_blocks(world, atlas, column, &found));
            read += 1;
        }
        self.session.tally.add("columns read in chunks without room", read);
    }
}
