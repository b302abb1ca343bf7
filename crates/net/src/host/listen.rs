//! Acts on what the clients have sent.

use super::referee::Referee;
use super::seat::{Phase, Visit};
use super::watch::Watched;
use super::{Host, SavedPlayer};
use crate::note::Note;
use crate::report::PlayerId;
use crate::square::Site;
use crate::wire::{
    self, CUSTOM_REACH, Down, Intent, MAX_MESSAGE_BYTES, MAX_PENDING, Malformed, Up,
};
use bytemuck::Zeroable;
use terrella::item::{ItemId, ItemStack};
use terrella::life::Life;
use terrella::physics::ONE;
use terrella::{Budget, ChunkPos, DimensionId, EditError, StoreError, World};

const MESSAGE_UNITS: u32 = 25;
/// An intent costs about as much as an edit, and entering as several.
const INTENT_UNITS: u32 = 500;
const ENTER_UNITS: u32 = 2000;
/// The most messages of one client in one update, whatever the budget.
const MOST_MESSAGES: usize = 64;
/// The host's own screen shows a step that is longer than this as a leap.
const LEAP: i32 = 8 * ONE;

impl Host<'_> {
    /// Acts on one client's messages. It leaves those that could overwrite an event of this update.
    pub(super) fn listen(
        &mut self,
        index: usize,
        world: &mut World<'_>,
        life: &mut Life<'_>,
        notes_before: u32,
        budget: &mut Budget,
    ) {
        for _ in 0..MOST_MESSAGES {
            let (seat, mut bytes) = (&mut self.seats[index], [0; MAX_MESSAGE_BYTES]);
            let is_owed_much =
                usize::from(seat.visit.judged.wrapping_sub(seat.visit.answered)) >= MAX_PENDING;
            let is_owed_much = is_owed_much && seat.phase == Phase::PLAYING;
            let len = self.lanes.slots.stream(index, &mut seat.stream).copy_unread(&mut bytes);
            if len == 0 || is_owed_much || self.notes.is_full_for(notes_before) {
                return;
            }
            budget.spend(MESSAGE_UNITS);
            let outcome = wire::read(&bytes[..len]).and_then(|(message, len)| {
                self.lanes.slots.stream(index, &mut self.seats[index].stream).advance(len);
                let is_custom = matches!(message, Up::Act { intent: Intent::Custom { .. }, .. });
                self.take(index, message, world, life, budget).map(|()| is_custom)
            });
            if outcome.is_err() {
                self.seats[index].phase = Phase::IDLE;
            }
            // What follows a custom intent may build on it, so it waits until the game has had its turn.
            if outcome != Ok(false) || budget.is_spent() {
                return;
            }
        }
    }

    fn take(
        &mut self,
        index: usize,
        message: Up<'_>,
        world: &mut World<'_>,
        life: &mut Life<'_>,
        budget: &mut Budget,
    ) -> Result<(), Malformed> {
        let (seat, survivor) = (&mut self.seats[index], &mut self.survivors[index]);
        let visit = &mut seat.visit;
        match (message, seat.phase) {
            (Up::Want(want), Phase::GREETING) => seat.greeting.take(want, world)?,
            // A client enters once it has read the greeting, so the window has room for the answer.
            (Up::Enter { radius, players, entities }, Phase::GREETING)
                if seat.greeting.is_waiting() =>
            {
                budget.spend(ENTER_UNITS);
                let answer = match self.admit(index, radius, [players, entities], world) {
                    // The medium may work again soon. Without a session, the client tries again by itself.
                    Err(EditError::Save(StoreError::Medium(_))) => return Err(Malformed),
                    outcome => outcome.unwrap_or(Down::Full),
                };
                self.lanes
                    .slots
                    .stream(index, &mut self.seats[index].stream)
                    .write(&answer)
                    .ok_or(Malformed)?;
            }
            (_, Phase::GREETING) | (Up::Want(_) | Up::Enter { .. }, _) => return Err(Malformed),
            (Up::Arrived, _) => {
                visit.unconfirmed_moves = visit.unconfirmed_moves.checked_sub(1).ok_or(Malformed)?
            }
            (Up::Step { by, yaw, pitch, slot }, _) => {
                (seat.yaw, seat.pitch, seat.held_slot) = (yaw, pitch, slot);
                visit.notice_move(survivor);
                let mut referee = Referee { config: &self.config, world, life, survivor, visit };
                if !referee.visit.is_settled() {
                } else if referee.step(by) {
                    let lag = [0, 1, 2].map(|axis| seat.lag[axis].saturating_add(by[axis]));
                    seat.lag = if lag.iter().all(|lag| (-LEAP..LEAP).contains(lag)) {
                        lag
                    } else {
                        [0; 3]
                    };
                } else {
                    seat.visit.owed |= Visit::OWES_MOVE;
                }
            }
            (Up::Hurt(damage), _) => {
                survivor.vitals.hurt(if survivor.is_creative() { 0 } else { damage });
                visit.owed |= Visit::OWES_STATUS;
            }
            (Up::Act { item, intent }, _) => {
                budget.spend(INTENT_UNITS);
                self.act(index, intent, item.checked_sub(1).map(ItemId), world, life);
            }
            (Up::Mend { dimension, x, z, scope }, _) => {
                let site =
                    Site::new(DimensionId(dimension), ChunkPos::new(x, z).map_err(|_| Malformed)?);
                let (stream, mut feed) = self.lanes.of(&self.config, index, seat);
                stream.state.traffic.mends = stream.state.traffic.mends.wrapping_add(1);
                feed.correct(site, scope, 0);
            }
        }
        Ok(())
    }

    /// Brings a client's player into the world, if that has room.
    #[inline(never)]
    fn admit(
        &mut self,
        index: usize,
        radius: u8,
        slots: [u16; 2],
        world: &mut World<'_>,
    ) -> Result<Down<'static>, EditError> {
        let (config, seat) = (&self.config, &mut self.seats[index]);
        let mut radii = (radius.min(config.radius).min(1)..=radius.min(config.radius)).rev();
        let Some((radius, viewer)) =
            radii.find_map(|radius| Some((radius, world.add_viewer(radius).ok()?)))
        else {
            return Ok(Down::Full);
        };
        let fetched =
            SavedPlayer::load_or_create(world, &seat.name, config.slots.into(), self.home);
        let SavedPlayer { mut survivor, is_new } =
            fetched.inspect_err(|_| _ = world.remove_viewer(viewer))?;
        survivor.set_creative(config.creative);
        self.survivors[index] = survivor;
        let id = PlayerId(index as u16);
        self.notes.push(Note::new(Note::JOINED, id, seat.name));
        survivor.slots_mut().fill(ItemStack::EMPTY);
        let slots = [slots[0].min(config.players_in_sight), slots[1].min(config.entities)];
        seat.visit = Visit::new(survivor, viewer, self.notes.pushed(), slots);
        (seat.phase, seat.has_viewer, seat.lag) = (Phase::PLAYING, 1, [0; 3]);
        seat.is_new = is_new.into();
        if !seat.game_data.get().is_empty() {
            seat.visit.owed |= Visit::OWES_GAME_DATA;
        }
        self.lanes.of(config, index, seat).1.begin(radius);
        self.lanes.watched[index * config.watched_len()..][..config.watched_len()]
            .fill(Watched::zeroed());
        Ok(Down::Entered { id: id.0, radius, slots: survivor.slots().len() as u8 })
    }

    /// Judges an intent, and has the client's guess confirmed or taken back.
    fn act(
        &mut self,
        index: usize,
        intent: Intent<'_>,
        item: Option<ItemId>,
        world: &mut World<'_>,
        life: &mut Life<'_>,
    ) {
        let (seat, survivor) = (&mut self.seats[index], &mut self.survivors[index]);
        seat.visit.notice_move(survivor);
        let mut referee =
            Referee { config: &self.config, world, life, survivor, visit: &mut seat.visit };
        let verdict = referee.judge((PlayerId(index as u16), seat.name), intent, item);
        let visit = &mut seat.visit;
        visit.verdicts[usize::from(visit.judged) % MAX_PENDING] =
            verdict.err().map_or(0, |why| why as u8);
        (visit.judged, visit.owed) =
            (visit.judged.wrapping_add(1), visit.owed | Visit::OWES_STATUS);
        verdict.iter().flatten().for_each(|&note| self.notes.push(note));
        let (_, mut feed) = self.lanes.of(&self.config, index, seat);
        match (intent, intent.pos()) {
            (Intent::UseItem { .. } | Intent::Throw { .. }, _) | (_, None) => {}
            (Intent::Custom { .. }, Some(pos)) => feed.correct_around(pos.column(), CUSTOM_REACH),
            (Intent::Dig { .. } | Intent::Place { .. } | Intent::SetBlock { .. }, Some(pos))
                if verdict.is_ok() =>
            {
                feed.correct_block(pos);
            }
            (_, Some(pos)) => feed.correct_around(pos.column(), 0),
        }
    }
}
