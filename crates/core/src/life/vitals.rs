//! Health, food, breath and fire.

use super::config::Tuning;
use bytemuck::{Pod, Zeroable};

/// A survivor is looked after four times a second.
pub(super) const PULSE_MS: u32 = 250;
pub(super) const PULSES_A_SECOND: u8 = 4;
/// Healing and starving each move the health by a point in so many pulses.
const SLOW_PULSES: u8 = 16;
const BURNING_PULSES: u8 = 4 * PULSES_A_SECOND;
const DROWNING_HURT: u8 = 2;

/// A survivor's health, food and breath.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Vitals {
    /// From [`full`](Self::full) down to 0, which is death.
    pub health: u8,
    /// From `full` down to 0. From three quarters up it heals, and at 0 it starves.
    pub food: u8,
    /// The blueprint's `survival.health`.
    pub full: u8,
    /// The quarter seconds of air that are left.
    pub breath: u8,
    /// The quarter seconds for which the survivor goes on burning.
    pub burning: u8,
    /// Counts the pulses, and wraps around.
    pulses: u8,
    /// The pulses since the last point of food went.
    hunger_pulses: u16,
}

/// What a survivor is in.
#[derive(Clone, Copy, Default)]
pub(super) struct Exposure {
    pub is_submerged: bool,
    pub is_wet: bool,
    pub is_in_fire: bool,
    /// What the blocks that it touches take each second.
    pub hurts: u8,
}

impl Vitals {
    /// How many bytes [`to_bytes`](Self::to_bytes) gives.
    pub(super) const BYTES: usize = 6;

    pub(super) fn fresh(tuning: Tuning) -> Self {
        let (full, breath) = (tuning.health, tuning.breath_seconds * PULSES_A_SECOND);
        Self { health: full, food: full, full, breath, ..Self::zeroed() }
    }

    /// Takes health away.
    pub fn hurt(&mut self, damage: u8) {
        self.health = self.health.saturating_sub(damage);
    }

    pub(super) fn pulse(&mut self, tuning: Tuning, exposure: Exposure) {
        self.pulses = self.pulses.wrapping_add(1);
        let (is_second, is_slow) =
            (self.pulses.is_multiple_of(PULSES_A_SECOND), self.pulses.is_multiple_of(SLOW_PULSES));
        let is_drowning = exposure.is_submerged && self.breath == 0;
        self.breath = match exposure.is_submerged {
            true => self.breath.saturating_sub(1),
            false => self.breath.saturating_add(8).min(tuning.breath_seconds * PULSES_A_SECOND),
        };
        self.burning = match exposure {
            Exposure { is_in_fire: true, .. } => BURNING_PULSES,
            Exposure { is_wet: true, .. } => 0,
            _ => self.burning.saturating_sub(1),
        };
        let others = u8::from(self.burning > 0) + DROWNING_HURT * u8::from(is_drowning);
        let harm = exposure.hurts.saturating_add(others);
        if is_second {
            self.hurt(harm);
        }
        let is_fed = 4 * u16::from(self.food) >= 3 * u16::from(self.full);
        let heals = is_fed && harm == 0 && (1..self.full).contains(&self.health);
        if is_slow {
            self.health = (self.health + u8::from(heals)).saturating_sub((self.food == 0).into());
        }
        if tuning.hunger_seconds > 0 {
            // Healing makes a survivor hungry three times as fast.
            self.hunger_pulses = self.hunger_pulses.saturating_add(if heals { 3 } else { 1 });
            if self.hunger_pulses >= tuning.hunger_seconds * u16::from(PULSES_A_SECOND) {
                (self.food, self.hunger_pulses) = (self.food.saturating_sub(1), 0);
            }
        }
    }

    pub(super) fn to_bytes(self) -> [u8; Self::BYTES] {
        let [low, high] = self.hunger_pulses.to_le_bytes();
        [self.health, self.food, self.breath, self.burning, low, high]
    }

    pub(super) fn from_bytes(
        [health, food, breath, burning, low, high]: [u8; Self::BYTES],
        full: u8,
    ) -> Self {
        let (health, food, hunger_pulses) =
            (health.min(full), food.min(full), u16::from_le_bytes([low, high]));
        Self { health, food, full, breath, burning, pulses: 0, hunger_pulses }
    }
}
