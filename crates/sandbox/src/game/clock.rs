//! The time of day. It follows the save's play clock, and a record holds what was skipped.

use super::{CLOCK_RECORD, Game};
use anyhow::Result;

const HOUR_MS: u64 = 50_000;
const DAY_MS: u64 = 24 * HOUR_MS;
/// When a new world begins.
const MORNING_MS: u32 = 8 * HOUR_MS as u32;

impl Game {
    /// From 0 up to 24.
    pub fn hour(&self) -> f32 {
        let ms = self.world.read(|world| {
            let record = world.record(CLOCK_RECORD).and_then(|bytes| bytes.try_into().ok());
            world.clock_ms() % DAY_MS + u64::from(record.map_or(MORNING_MS, u32::from_le_bytes))
        });
        (ms % DAY_MS) as f32 / HOUR_MS as f32
    }

    pub fn set_hour(&mut self, hour: f32) -> Result<()> {
        let wanted = (hour.rem_euclid(24.0) * HOUR_MS as f32) as u64;
        Ok(self.world.write(|world| {
            let skipped = (wanted + DAY_MS - world.clock_ms() % DAY_MS) % DAY_MS;
            world.set_record(CLOCK_RECORD, &(skipped as u32).to_le_bytes())
        })?)
    }
}
