//! Day and night.

use crate::light::Light;

/// Where dusk and dawn begin, and how long each lasts, in 65,536ths of a day.
const DUSK: u16 = 36_864;
const DAWN: u16 = 61_440;
const TWILIGHT: u32 = 4_096;

/// The time of day. A world begins in the morning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sky {
    /// How many days have passed.
    pub day: u32,
    /// The part of this day that has passed, in 65,536ths. The sun sets at [`Self::SUNSET`].
    pub phase: u16,
    /// For [`Light::level`]: 15 by day, and [`Self::MOONLIGHT`] at night.
    pub daylight: u8,
}

impl Sky {
    /// The daylight of the night.
    pub const MOONLIGHT: u8 = 4;
    /// The phase in the middle of dusk.
    pub const SUNSET: u16 = DUSK + TWILIGHT as u16 / 2;
    /// The phase in the middle of dawn.
    pub const SUNRISE: u16 = DAWN + TWILIGHT as u16 / 2;

    /// The sky at this time of a world's clock. A day of 0 seconds is an endless noon.
    pub fn at(clock_ms: u64, day_seconds: u32) -> Self {
        let Some(days) = (clock_ms << 16).checked_div(1000 * u64::from(day_seconds)) else {
            return Self { day: 0, phase: DUSK / 2, daylight: Light::FULL };
        };
        let phase = days as u16;
        let dark = u32::from(phase.saturating_sub(DUSK)).min(TWILIGHT)
            - u32::from(phase.saturating_sub(DAWN));
        let dimmed = (dark * u32::from(Light::FULL - Self::MOONLIGHT) + TWILIGHT / 2) / TWILIGHT;
        Self { day: (days >> 16) as u32, phase, daylight: Light::FULL - dimmed as u8 }
    }

    /// Whether the sun is down.
    pub const fn is_night(self) -> bool {
        Self::SUNSET <= self.phase && self.phase < Self::SUNRISE
    }
}
