//! The hour, which follows from the world's clock. The sun rises at 6 and sets at 18.

use anyhow::{Result, ensure};
use terrella::blueprint::Setting;
use terrella::life::Sky;
use terrella::{Budget, World};

/// The phases of a whole day, and of its light half, which is the longer one.
const PHASES: f32 = 65_536.0;
const LIGHT_PHASES: f32 = Sky::SUNSET.wrapping_sub(Sky::SUNRISE) as f32;

fn day_seconds(world: &World<'_>) -> u32 {
    world.blueprint().setting(Setting::DaySeconds) as u32
}

pub fn sky(world: &World<'_>) -> Sky {
    Sky::at(world.clock_ms(), day_seconds(world))
}

/// From 0 up to 24.
pub fn hour(world: &World<'_>) -> f32 {
    let since_sunrise = f32::from(sky(world).phase.wrapping_sub(Sky::SUNRISE));
    let of_night = (since_sunrise - LIGHT_PHASES).max(0.0) / (PHASES - LIGHT_PHASES);
    (6.0 + 12.0 * ((since_sunrise / LIGHT_PHASES).min(1.0) + of_night)) % 24.0
}

/// Runs the clock on to the next time that it is this hour. Crops grow meanwhile.
pub fn wait_until(world: &mut World<'_>, hour: f32) -> Result<()> {
    ensure!(day_seconds(world) > 0, "in this world it is always noon");
    let halves = (hour - 6.0).rem_euclid(24.0) / 12.0;
    let since_sunrise =
        halves.min(1.0) * LIGHT_PHASES + (halves - 1.0).max(0.0) * (PHASES - LIGHT_PHASES);
    let phases = Sky::SUNRISE.wrapping_add(since_sunrise as u16).wrapping_sub(sky(world).phase);
    let ms = (u64::from(phases) * u64::from(day_seconds(world)) * 1000).div_ceil(PHASES as u64);
    Ok(world.update(ms as u32, &mut Budget::new(0))?)
}
