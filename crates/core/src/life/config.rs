//! How much memory the rules get.

use crate::blueprint::{Blueprint, Setting};

/// The sizes of a [`Life`](super::Life).
///
/// It may gain fields, so end a literal with `..LifeConfig::HANDHELD` or `..LifeConfig::DESKTOP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LifeConfig {
    /// Entities in the pool, at 24 bytes each. A saved one also takes one of the world's edits.
    pub entities: u16,
    /// How many of them may be wild creatures. Those give way to saved entities.
    pub wild: u16,
    /// How many creatures the dark brings for each survivor.
    pub monsters: u8,
    /// Chunks from a viewer within which entities are in the pool. The others wait in the save.
    pub radius: u8,
    /// Columns of flowing liquid that can reach one chunk, at 8 bytes each. Any more stay dry.
    pub flow: u16,
}

impl LifeConfig {
    /// For a handheld: 48 entities, of which 16 are wild, in 5 × 5 chunks.
    pub const HANDHELD: Self = Self { entities: 48, wild: 16, monsters: 4, radius: 2, flow: 512 };
    /// For a desktop: 16,384 entities in 13 × 13 chunks around each viewer.
    pub const DESKTOP: Self =
        Self { entities: 16_384, wild: 4_096, monsters: 6, radius: 6, flow: 16_384 };
}

/// The blueprint's settings for survival.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    pub day_seconds: u32,
    pub health: u8,
    pub hunger_seconds: u16,
    pub breath_seconds: u8,
}

impl Tuning {
    pub fn of(blueprint: &Blueprint<'_>) -> Self {
        Self {
            day_seconds: blueprint.setting(Setting::DaySeconds) as u32,
            health: blueprint.setting(Setting::Health) as u8,
            hunger_seconds: blueprint.setting(Setting::HungerSeconds) as u16,
            breath_seconds: blueprint.setting(Setting::BreathSeconds) as u8,
        }
    }
}
