//! The client's own player: as it is shown, and as the host knows it.

use super::guesses::Guesses;
use crate::game_data::GameData;
use crate::link::Stream;
use crate::report::PlayerId;
use crate::wire::{Malformed, Up};
use bytemuck::{Pod, Zeroable};
use terrella::life::{Locker, Survivor};
use terrella::physics::Point;
use terrella::{BlockPos, DimensionId, World};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Own {
    /// The game moves this one, and its bag has the guesses.
    pub shown: Survivor,
    /// The bag and the vitals that the host has sent, and the place that it was last sent.
    pub agreed: Survivor,
    pub guesses: Guesses,
    pub game_data: GameData,
    step_wait_ms: u32,
    pub id: PlayerId,
    /// The yaw, the pitch and the slot in hand, and the same as they were last sent.
    pub look: [u8; 3],
    sent_look: [u8; 3],
    /// How many of the host's moves are still to be confirmed.
    unconfirmed_moves: u8,
    /// The health that falls have cost, which the host has yet to be told.
    unsent_harm: u8,
    /// Whether the game has yet to hear of a move.
    pub has_moved: u8,
    padding: u8,
}

impl Own {
    pub fn enter(&mut self, id: u16, slots: u8, world: &World<'_>) {
        // It is never stored, so any locker will do.
        let mut survivor = Survivor::new(
            world,
            Locker::Records { bag: 254, state: 255 },
            slots.into(),
            BlockPos::default(),
        );
        survivor.enter(self.shown.dimension(), self.shown.feet());
        *self = Self {
            shown: survivor,
            agreed: survivor,
            id: PlayerId(id),
            look: self.look,
            ..Self::zeroed()
        };
    }

    pub fn move_to(
        &mut self,
        dimension: u8,
        feet: [i64; 3],
        world: &World<'_>,
    ) -> Result<(), Malformed> {
        let (dimension, feet) = (
            world.dimension(DimensionId(dimension)).ok_or(Malformed)?.id(),
            Point::from_units(feet),
        );
        self.unconfirmed_moves = self.unconfirmed_moves.checked_add(1).ok_or(Malformed)?;
        self.shown.enter(dimension, feet);
        self.agreed.enter(dimension, feet);
        self.has_moved = 1;
        Ok(())
    }

    /// Takes note of the harm that the game has done to the survivor, such as by a fall.
    pub fn note_harm(&mut self) {
        let harm = self.agreed.vitals.health.saturating_sub(self.shown.vitals.health);
        self.unsent_harm = self.unsent_harm.saturating_add(harm);
        self.agreed.vitals.health -= harm;
    }

    /// Shows the host's word, which now holds all intents before the one numbered `done`.
    pub fn take_status(
        &mut self,
        done: u8,
        vitals: [u8; 5],
        is_creative: bool,
        world: &World<'_>,
    ) -> Result<(), Malformed> {
        self.guesses.answer(done).then_some(()).ok_or(Malformed)?;
        let own = &mut self.agreed.vitals;
        [own.health, own.food, own.full, own.breath, own.burning] = vitals;
        self.agreed.set_creative(is_creative);
        let feet = self.shown.feet();
        self.shown = self.agreed;
        self.shown.set_feet(feet);
        self.guesses.play(world, self.shown.slots_mut());
        Ok(())
    }

    /// Tells the host of the player's steps, if it is time.
    pub fn report_in_time(&mut self, elapsed_ms: u32, stream: &mut Stream<'_>) {
        self.step_wait_ms = self.step_wait_ms.saturating_sub(elapsed_ms);
        if self.step_wait_ms == 0 || self.unconfirmed_moves > 0 {
            self.report(stream);
        }
    }

    /// The same at once, unless the window is full.
    pub fn report(&mut self, stream: &mut Stream<'_>) -> Option<()> {
        while self.unconfirmed_moves > 0 {
            stream.write(&Up::Arrived)?;
            self.unconfirmed_moves -= 1;
        }
        let (from, to) = (self.agreed.feet().units(), self.shown.feet().units());
        if (from, self.sent_look) != (to, self.look) {
            let by = [0, 1, 2]
                .map(|axis| (to[axis] - from[axis]).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
            let [yaw, pitch, slot] = self.look;
            stream.write(&Up::Step { by, yaw, pitch: pitch as i8, slot })?;
            self.agreed.set_feet(Point::from_units(
                [0, 1, 2].map(|axis| from[axis] + i64::from(by[axis])),
            ));
            (self.sent_look, self.step_wait_ms) =
                (self.look, stream.state.terms.pose_interval_ms());
        }
        if self.unsent_harm > 0 {
            stream.write(&Up::Hurt(self.unsent_harm))?;
            self.unsent_harm = 0;
        }
        Some(())
    }
}
