//! What a host knows of one player, and how a client comes to have a session.

use super::feed::FeedState;
use super::greeting::Greeting;
use crate::digest::mix;
use crate::game_data::GameData;
use crate::link::{Link, PROTOCOL, Packet, Slots, StreamState};
use crate::report::{Player, PlayerId, Pose};
use crate::square::Site;
use crate::text::Name;
use crate::wire::MAX_PENDING;
use bytemuck::{Pod, Zeroable};
use terrella::ViewerId;
use terrella::life::Survivor;
use terrella::physics::Point;

/// A session that has been silent for so long gives way to a new one. A stray old hello ends no live one.
const YIELD_MS: u32 = 1500;
/// What a player can save up of the time for steps, and of that for intents.
const BURST_MS: u32 = 3000;

/// How far a seat's player has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Phase(u8);

impl Phase {
    pub const FREE: Self = Self(0);
    pub const LOCAL: Self = Self(1);
    /// The transport has a client for it, which has no session.
    pub const IDLE: Self = Self(2);
    /// The client has yet to show that it has heard of its session.
    pub const OFFERED: Self = Self(3);
    pub const GREETING: Self = Self(4);
    pub const PLAYING: Self = Self(5);
}

const NO_REPLY: u8 = 0;
const ACCEPT: u8 = 1;
const OTHER_VERSION: u8 = 2;
const RESET: u8 = 3;

/// What lasts only while a client is in the world.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Visit {
    /// The survivor as the client knows it.
    pub told: Survivor,
    pub feed: FeedState,
    pub viewer: ViewerId,
    pub notes_read: u32,
    pub clock_wait_ms: u32,
    pub sight_wait_ms: u32,
    pub sight_turn: u32,
    /// The time that the player has in hand for steps and for intents.
    pub step_credit_ms: i32,
    pub act_credit_ms: i32,
    /// What they may save up beyond a burst, because their packets were held up.
    grace_ms: u32,
    /// The slots that the client has for players and for entities.
    pub sight_slots: [u16; 2],
    /// The code of the refusal of each of the last intents, or 0.
    pub verdicts: [u8; MAX_PENDING],
    /// How many intents have been judged, and how many of those verdicts sent. Both wrap around.
    pub judged: u8,
    pub answered: u8,
    /// How many of the host's moves of the player the client has yet to confirm.
    pub unconfirmed_moves: u8,
    /// Any of the flags below.
    pub owed: u8,
}

impl Visit {
    pub const OWES_MOVE: u8 = 1;
    pub const OWES_STATUS: u8 = 2;
    pub const OWES_GAME_DATA: u8 = 4;

    pub fn new(told: Survivor, viewer: ViewerId, notes_read: u32, sight_slots: [u16; 2]) -> Self {
        let (owed, [step_credit_ms, act_credit_ms]) =
            (Self::OWES_MOVE | Self::OWES_STATUS, [BURST_MS as i32; 2]);
        Self {
            told,
            viewer,
            notes_read,
            sight_slots,
            owed,
            step_credit_ms,
            act_credit_ms,
            ..Self::zeroed()
        }
    }

    /// Notes whether the host's game or the rules have moved the player.
    pub fn notice_move(&mut self, survivor: &Survivor) {
        if (survivor.dimension(), survivor.feet()) != (self.told.dimension(), self.told.feet()) {
            self.owed |= Self::OWES_MOVE;
        }
    }

    fn pass(&mut self, elapsed_ms: u32, silence_ms: u32) {
        for wait_ms in
            [&mut self.clock_wait_ms, &mut self.sight_wait_ms, &mut self.feed.check_wait_ms]
        {
            *wait_ms = wait_ms.saturating_sub(elapsed_ms);
        }
        self.grace_ms = self.grace_ms.saturating_sub(elapsed_ms).max(silence_ms.min(1 << 30));
        for credit in [&mut self.step_credit_ms, &mut self.act_credit_ms] {
            *credit =
                credit.saturating_add_unsigned(elapsed_ms).min((BURST_MS + self.grace_ms) as i32);
        }
    }

    /// Takes the time of an intent, if it is in hand. One that is longer than a burst leaves a debt.
    pub fn pay_for_intent(&mut self, ms: u32) -> bool {
        let can_pay = self.act_credit_ms >= ms.min(BURST_MS) as i32;
        if can_pay {
            self.act_credit_ms = self.act_credit_ms.saturating_sub_unsigned(ms);
        }
        can_pay
    }

    /// Whether the client's idea of where its player is counts.
    pub fn is_settled(&self) -> bool {
        self.unconfirmed_moves == 0 && self.owed & Self::OWES_MOVE == 0
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Seat {
    pub stream: StreamState,
    pub greeting: Greeting,
    pub visit: Visit,
    pub name: Name,
    pub game_data: GameData,
    nonce: u32,
    session: u32,
    /// How far the player is shown behind their last step, which melts away.
    pub lag: [i32; 3],
    reset_ack: u16,
    reply: u8,
    pub phase: Phase,
    pub yaw: u8,
    pub pitch: i8,
    pub held_slot: u8,
    /// Whether `visit` has a viewer in the world.
    pub has_viewer: u8,
    /// Whether the save had no survivor of this name when the visit began.
    pub is_new: u32,
}

impl Seat {
    pub fn player(&self, index: usize, survivor: &Survivor) -> Player {
        Player {
            id: PlayerId(index as u16),
            name: self.name,
            dimension: survivor.dimension(),
            pose: Pose { feet: survivor.feet(), yaw: self.yaw, pitch: self.pitch },
            held: survivor.slot(self.held_slot.into()),
        }
    }

    /// Lets time pass for a client that plays.
    pub fn pass(&mut self, elapsed_ms: u32, has_clock_leapt: bool) {
        self.visit.pass(elapsed_ms, self.stream.traffic.silence_ms);
        if has_clock_leapt {
            self.visit.clock_wait_ms = 0;
        }
        if self.lag != [0; 3] {
            let melted =
                (elapsed_ms.min(1000) * 256 / self.stream.terms.pose_interval_ms()).min(256) as i32;
            self.lag = self.lag.map(|lag| lag * (256 - melted) / 256);
        }
    }

    /// Where the host's own screen shows the player.
    pub fn shown_feet(&self, survivor: &Survivor) -> Point {
        let feet = survivor.feet().units();
        Point::from_units([0, 1, 2].map(|axis| feet[axis] - i64::from(self.lag[axis])))
    }

    /// The chunk by which others find the player, and changes find their client.
    pub fn site(&self, survivor: &Survivor) -> Site {
        let square = &self.visit.feed.square;
        let has_square = self.phase == Phase::PLAYING && square.is_placed();
        if has_square {
            square.centre
        } else {
            Site::new(survivor.dimension(), survivor.block().chunk())
        }
    }

    /// Takes in a packet. `salt` is new for each session.
    pub fn receive(
        &mut self,
        index: usize,
        bytes: &[u8],
        link: &Link,
        slots: &mut Slots<'_>,
        salt: &mut u32,
    ) {
        let traffic = &mut self.stream.traffic;
        traffic.received_bytes = traffic.received_bytes.wrapping_add(bytes.len() as u32);
        let is_live = self.phase > Phase::OFFERED && traffic.silence_ms < YIELD_MS;
        match Packet::read(bytes) {
            Some(Packet::StrangeHello) => self.reply = OTHER_VERSION,
            Some(Packet::Hello { nonce, terms }) if !is_live => {
                if (self.phase, self.nonce) != (Phase::OFFERED, nonce) {
                    *salt = mix(*salt, nonce);
                    (self.phase, self.nonce, self.session) = (Phase::OFFERED, nonce, *salt);
                    self.stream.begin(link.terms().shared_with(terms), self.session, true);
                }
                self.reply = ACCEPT;
            }
            Some(Packet::Session { ack, held, segment }) => {
                if self.phase > Phase::IDLE
                    && slots.stream(index, &mut self.stream).receive(ack, held, segment)
                {
                    if self.phase == Phase::OFFERED {
                        (self.phase, self.greeting) = (Phase::GREETING, Greeting::zeroed());
                    }
                } else if self.phase <= Phase::OFFERED && self.reply == NO_REPLY {
                    (self.reply, self.reset_ack) = (RESET, ack);
                }
            }
            _ => {}
        }
    }

    pub fn send(&mut self, index: usize, out: &mut [u8], slots: &mut Slots<'_>) -> usize {
        let (nonce, session, terms) = (self.nonce, self.session, self.stream.terms);
        let len = match core::mem::replace(&mut self.reply, NO_REPLY) {
            ACCEPT => Packet::Accept { nonce, session, terms }.write(out),
            OTHER_VERSION => Packet::OtherVersion(PROTOCOL).write(out),
            RESET => Packet::Reset { ack: self.reset_ack }.write(out),
            _ if self.phase > Phase::OFFERED => slots.stream(index, &mut self.stream).send(out),
            _ => 0,
        };
        self.stream.traffic.sent_bytes = self.stream.traffic.sent_bytes.wrapping_add(len as u32);
        len
    }
}
