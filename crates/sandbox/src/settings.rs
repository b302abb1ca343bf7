//! The settings file, whose switches the debug panel also flips.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::path::Path;
use terrella::{horizon, mesh::Options};
use terrella_host::pool::Pool;

const DEFAULT_PATH: &str = "sandbox.toml";
const MAX_RADIUS: u8 = 48;
/// Finer than the default, which workers can afford.
const HORIZON_DETAIL: u8 = 3;
const MAX_WORKERS: usize = 256;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub window: [NonZeroU16; 2],
    pub field_of_view: u8,
    pub radius: u8,
    pub horizon: u16,
    workers: Option<NonZeroUsize>,
    pub autosave_seconds: NonZeroU32,
    pub shadows: bool,
    pub antialiasing: bool,
    pub hud: bool,
    pub goals: bool,
    pub debug_panel: bool,
    pub face_culling: bool,
    pub merging: bool,
    pub frustum_culling: bool,
    pub chunk_borders: bool,
    pub ambient_occlusion: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            window: [1280, 720].map(|side| NonZeroU16::new(side).expect("not zero")),
            field_of_view: 70,
            radius: 12,
            horizon: horizon::Config::DEFAULT.reach,
            workers: None,
            autosave_seconds: NonZeroU32::new(120).expect("not zero"),
            shadows: true,
            antialiasing: true,
            hud: true,
            goals: true,
            debug_panel: false,
            face_culling: true,
            merging: true,
            frustum_culling: true,
            chunk_borders: false,
            ambient_occlusion: true,
        }
    }
}

impl Settings {
    /// A file that was named has to exist; the usual one need not.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.or(Some(Path::new(DEFAULT_PATH)).filter(|path| path.exists())) else {
            return Ok(Self::default());
        };
        let text = std::fs::read_to_string(path).map_err(anyhow::Error::from);
        text.and_then(|text| Self::parse(&text)).with_context(|| path.display().to_string())
    }

    fn parse(text: &str) -> Result<Self> {
        let settings: Self = toml::from_str(text)?;
        ensure!((1..=MAX_RADIUS).contains(&settings.radius), "radius is 1 to {MAX_RADIUS} chunks");
        ensure!((20..=120).contains(&settings.field_of_view), "field_of_view is 20 to 120 degrees");
        let farthest = horizon::Config::MAX_REACH;
        ensure!(settings.horizon <= farthest, "horizon is 0 to {farthest} blocks");
        let workers = settings.workers.map_or(1, NonZeroUsize::get);
        ensure!(workers <= MAX_WORKERS, "workers is 1 to {MAX_WORKERS} threads");
        Ok(settings)
    }

    pub fn workers(&self) -> NonZeroUsize {
        self.workers.unwrap_or_else(Pool::default_workers)
    }

    pub fn horizon_config(&self) -> Option<horizon::Config> {
        (self.horizon > 0)
            .then_some(horizon::Config { reach: self.horizon, detail: HORIZON_DETAIL })
    }

    pub fn mesh_options(&self) -> Options {
        let (cull, merge, occlusion) = (self.face_culling, self.merging, self.ambient_occlusion);
        Options { cull, merge, occlusion, ..Options::DEFAULT }
    }

    /// The panel's switches, in the order of their keys.
    pub fn switches(&mut self) -> [(&'static str, &mut bool); 6] {
        [
            ("face culling", &mut self.face_culling),
            ("merging", &mut self.merging),
            ("frustum culling", &mut self.frustum_culling),
            ("chunk borders", &mut self.chunk_borders),
            ("ambient occlusion", &mut self.ambient_occlusion),
            ("shadows", &mut self.shadows),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_file_holds_the_defaults() {
        assert_eq!(Settings::parse(include_str!("../sandbox.toml")).unwrap(), Settings::default());
    }

    #[test]
    fn a_file_from_notepad_is_read_and_a_mistake_is_named() {
        assert!(!Settings::parse("\u{feff}merging = false\r\n").unwrap().merging);
        for (text, cause) in [("mergeing = false", "mergeing"), ("radius = 0", "1 to 48")] {
            assert!(Settings::parse(text).unwrap_err().to_string().contains(cause));
        }
    }
}
