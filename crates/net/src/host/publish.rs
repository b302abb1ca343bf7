//! Tells the clients what has changed.

use super::Host;
use super::feed::touched_by;
use super::grid::Grid;
use super::seat::{Phase, Seat, Visit};
use super::watch::{Report, Things, Watch};
use crate::game_data::GameData;
use crate::link::Stream;
use crate::note::Note;
use crate::ring::Ring;
use crate::square::Site;
use crate::wire::{Down, MAX_PENDING, Sight};
use terrella::life::{EntityId, Life, Survivor};
use terrella::{Budget, World};

const CLOCK_INTERVAL_MS: u32 = 2000;
/// The clients hear at once of a clock that has run so much more or less than the time that has passed.
const CLOCK_LEAP_MS: u32 = 500;
const EVENT_UNITS: u32 = 6;
const SEAT_UNITS: u32 = 30;
const CHUNK_UNITS: u32 = 4;

struct Players<'p> {
    seats: &'p [Seat],
    survivors: &'p [Survivor],
    grid: &'p Grid<'p>,
    own: usize,
}

impl Players<'_> {
    fn site(&self, index: usize) -> Option<Site> {
        let survivor = self
            .survivors
            .get(index)
            .filter(|survivor| survivor.is_present() && index != self.own)?;
        Some(Site::new(survivor.dimension(), survivor.block().chunk()))
    }
}

impl Things for Players<'_> {
    const GONE: Sight<'static> = Sight::PlayerGone;

    fn each_near(&self, centre: Site, _: u32, visit: &mut dyn FnMut(u32, Site)) {
        self.grid.each_near(centre, &mut |index| {
            self.site(index).into_iter().for_each(|site| visit(index as u32, site))
        });
    }

    fn report(&self, thing: u32, centre: Site, take: &mut dyn FnMut(&Report<'_>)) {
        let index = thing as usize;
        if let Some(site) = self.site(index) {
            take(&Report::of_player(
                &self.seats[index].player(index, &self.survivors[index]),
                site,
                centre,
            ));
        }
    }
}

struct Entities<'e, 'w, 'l> {
    world: &'e World<'w>,
    life: &'e Life<'l>,
    turn: u32,
}

impl Things for Entities<'_, '_, '_> {
    const GONE: Sight<'static> = Sight::EntityGone;

    fn each_near(&self, centre: Site, reach: u32, visit: &mut dyn FnMut(u32, Site)) {
        // Most chunks have nothing new, so each turn looks at one row, and every other at the nearest nine.
        let (far, near) =
            (reach as i32, if self.turn.is_multiple_of(2) { reach.min(1) as i32 } else { -1 });
        let own_row = (self.turn % (2 * reach + 1)) as i32 - far;
        let width = |dz: i32| {
            if dz == own_row {
                far
            } else if dz.abs() <= near {
                near
            } else {
                -1
            }
        };
        let offsets = (-far..=far).flat_map(|dz| (-width(dz)..=width(dz)).map(move |dx| (dx, dz)));
        for site in offsets.map(|(dx, dz)| Site { x: centre.x + dx, z: centre.z + dz, ..centre }) {
            let Some(chunk) = site.chunk() else { continue };
            for entity in self.life.entities_in(self.world, site.dimension(), chunk) {
                visit(u32::from(entity.id.index) << 16 | u32::from(entity.id.generation), site);
            }
        }
    }

    fn report(&self, thing: u32, centre: Site, take: &mut dyn FnMut(&Report<'_>)) {
        if let Some(entity) = self
            .life
            .entity(self.world, EntityId { index: (thing >> 16) as u16, generation: thing as u16 })
        {
            take(&Report::of_entity(&entity, centre, self.world.clock_ms()));
        }
    }
}

impl Host<'_> {
    /// Lets time pass for every seat, and takes the players whose sessions have ended out of the world.
    pub(super) fn pass(&mut self, world: &mut World<'_>, elapsed_ms: u32) {
        let run_ms = (world.clock_ms() as u32)
            .wrapping_sub(core::mem::replace(&mut self.clock_ms, world.clock_ms() as u32));
        self.grid.clear();
        for index in 0..self.seats.len() {
            let seat = &mut self.seats[index];
            seat.stream.pass(elapsed_ms);
            if seat.phase > Phase::IDLE
                && seat.stream.traffic.silence_ms >= self.config.link.timeout_ms
            {
                seat.phase = Phase::IDLE;
            }
            if seat.phase == Phase::PLAYING {
                seat.pass(elapsed_ms, run_ms.abs_diff(elapsed_ms) >= CLOCK_LEAP_MS);
            } else if seat.has_viewer != 0 {
                self.take_out(index, world);
            }
            if self.survivors[index].is_present() {
                self.grid.add(index, self.seats[index].site(&self.survivors[index]));
            }
        }
    }

    /// Notes each of the world's changes for the clients that see it.
    pub(super) fn note_changes(&mut self, world: &World<'_>, budget: &mut Budget) {
        let Self { config, seats, lanes, grid, changes, .. } = self;
        loop {
            match world.next_event(changes) {
                Ok(None) => return,
                Ok(Some(event)) => {
                    budget.spend(EVENT_UNITS);
                    let Some((chunk, scope, y)) = touched_by(event.change) else { continue };
                    let site = Site::new(event.dimension, chunk);
                    grid.each_near(site, &mut |index| {
                        if seats[index].phase == Phase::PLAYING {
                            lanes.of(config, index, &mut seats[index]).1.note(site, scope, y);
                        }
                    });
                }
                Err(_) => {
                    let playing = seats
                        .iter_mut()
                        .enumerate()
                        .filter(|(_, seat)| seat.phase == Phase::PLAYING);
                    playing.for_each(|(index, seat)| lanes.of(config, index, seat).1.owe_all());
                }
            }
        }
    }

    /// Writes one client's messages, the most urgent first.
    pub(super) fn publish(
        &mut self,
        index: usize,
        world: &mut World<'_>,
        life: &Life<'_>,
        budget: &mut Budget,
    ) {
        let (seat, survivor) = (&mut self.seats[index], &self.survivors[index]);
        budget.spend(SEAT_UNITS);
        let mut stream = self.lanes.slots.stream(index, &mut seat.stream);
        if seat.phase == Phase::GREETING {
            return seat.greeting.send(world, &mut stream, budget);
        }
        let centre = move_viewer(world, &seat.visit, survivor);
        // A client passes over news of a block while its guess there is unanswered, so answers go first.
        let sent = send_game_data(&mut seat.visit, &seat.game_data, &mut stream);
        if sent.and_then(|()| send_survivor(&mut seat.visit, survivor, &mut stream)).is_none() {
            return;
        }
        send_notes(&mut seat.visit, &self.notes, &mut stream);
        if seat.visit.clock_wait_ms == 0 && stream.write(&Down::Clock(world.clock_ms())).is_some() {
            seat.visit.clock_wait_ms = CLOCK_INTERVAL_MS;
        }
        let (mut stream, mut feed) = self.lanes.of(&self.config, index, seat);
        centre.into_iter().for_each(|centre| feed.follow(centre, &mut stream));
        feed.send_changes(world, &mut stream, budget);
        let is_looking = seat.visit.sight_wait_ms == 0 && seat.visit.feed.square.is_placed();
        if is_looking {
            self.send_sights(index, world, life, budget);
        }
        let (mut stream, mut feed) = self.lanes.of(&self.config, index, &mut self.seats[index]);
        feed.send_chunks(world, &mut stream, budget);
        feed.send_check(world, &mut stream, budget);
    }

    #[inline(never)]
    fn send_sights(
        &mut self,
        index: usize,
        world: &World<'_>,
        life: &Life<'_>,
        budget: &mut Budget,
    ) {
        let Self { config, seats, survivors, lanes, grid, .. } = self;
        // The stream's state is taken out of its seat, since the seats are read meanwhile.
        let (mut state, visit) = (seats[index].stream, &mut seats[index].visit);
        (visit.sight_wait_ms, visit.sight_turn) =
            (state.terms.pose_interval_ms(), visit.sight_turn.wrapping_add(1));
        let (square, turn, lens) =
            (visit.feed.square, visit.sight_turn, visit.sight_slots.map(usize::from));
        let stream = &mut lanes.slots.stream(index, &mut state);
        let (players, entities) =
            lanes.watched[index * config.watched_len()..].split_at_mut(lens[0]);
        let mut watch =
            Watch { slots: players, set: lanes.set, centre: square.centre, reach: square.radius };
        watch.update(&Players { seats, survivors, grid, own: index }, turn, stream, budget);
        (watch.slots, watch.reach) =
            (&mut entities[..lens[1]], square.radius.min(config.entity_radius.into()));
        budget.spend(CHUNK_UNITS * (5 + 2 * watch.reach));
        watch.update(&Entities { world, life, turn }, turn, stream, budget);
        seats[index].stream = state;
    }
}

/// Has a client's viewer follow its survivor, and gives the centre of its square.
fn move_viewer(world: &mut World<'_>, visit: &Visit, survivor: &Survivor) -> Option<Site> {
    let selected = world.selected();
    let has_moved = survivor.move_viewer(world.select(visit.viewer).ok()?).is_ok();
    let centre = Site::new(world.dimension_id(), world.centre());
    world.select(selected).ok().and(has_moved.then_some(centre))
}

/// Sends the game's data, if that has changed. It goes before the answer to the intent that changed it.
/// Otherwise it goes no more often than sights do, or data that changes in every frame would fill a slow link.
fn send_game_data(visit: &mut Visit, data: &GameData, stream: &mut Stream<'_>) -> Option<()> {
    let is_due = visit.owed & Visit::OWES_STATUS != 0 || visit.sight_wait_ms == 0;
    if is_due && visit.owed & Visit::OWES_GAME_DATA != 0 {
        stream.write(&Down::GameData(data.get()))?;
        visit.owed &= !Visit::OWES_GAME_DATA;
    }
    Some(())
}

/// Sends where the host has put a survivor, its bag and vitals, and the answers to its intents.
fn send_survivor(visit: &mut Visit, survivor: &Survivor, stream: &mut Stream<'_>) -> Option<()> {
    visit.notice_move(survivor);
    if visit.owed & Visit::OWES_MOVE != 0 && visit.unconfirmed_moves < u8::MAX {
        stream.write(&Down::Moved {
            dimension: survivor.dimension().0,
            feet: survivor.feet().units(),
        })?;
        visit.told.enter(survivor.dimension(), survivor.feet());
        (visit.owed, visit.unconfirmed_moves) =
            (visit.owed & !Visit::OWES_MOVE, visit.unconfirmed_moves + 1);
    }
    let slots = (0..).zip(visit.told.slots_mut().iter_mut().zip(survivor.slots()));
    for (slot, (told, &stack)) in slots.filter(|(_, (told, stack))| told != stack) {
        stream.write(&Down::Slot(slot, stack))?;
        (*told, visit.owed) = (stack, visit.owed | Visit::OWES_STATUS);
    }
    while visit.answered != visit.judged {
        if let why @ 1.. = visit.verdicts[usize::from(visit.answered) % MAX_PENDING] {
            stream.write(&Down::Refused { number: visit.answered, why })?;
        }
        visit.answered = visit.answered.wrapping_add(1);
    }
    let status = |it: &Survivor| Down::Status {
        done: visit.judged,
        vitals: [
            it.vitals.health,
            it.vitals.food,
            it.vitals.full,
            it.vitals.breath,
            it.vitals.burning,
        ],
        is_creative: it.is_creative(),
    };
    if visit.owed & Visit::OWES_STATUS != 0 || status(survivor) != status(&visit.told) {
        stream.write(&status(survivor))?;
        (visit.told.vitals, visit.owed) = (survivor.vitals, visit.owed & !Visit::OWES_STATUS);
        visit.told.set_creative(survivor.is_creative());
    }
    Some(())
}

fn send_notes(visit: &mut Visit, notes: &Ring<'_, Note>, stream: &mut Stream<'_>) {
    while let Some(note) = notes.peek(&mut visit.notes_read).filter(|_| !stream.is_behind(1)) {
        let (id, name) = (note.id.0, note.name.as_str());
        let message = match note.kind {
            Note::JOINED => Some(Down::Joined { id, name }),
            Note::LEFT => Some(Down::Left { id, name }),
            Note::CHAT => Some(Down::Chat { name, text: note.text.within(stream.segment_bytes()) }),
            _ => None,
        };
        if message.is_some_and(|message| stream.write(&message).is_none()) {
            return;
        }
        visit.notes_read = visit.notes_read.wrapping_add(1);
    }
}
