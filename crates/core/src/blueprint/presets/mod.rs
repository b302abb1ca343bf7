//! The built-in blueprints. They are ordinary ones: no code asks which preset it runs.
//!
//! A game links only those that it names.
// Some of the shorthand for rows serves only `planet`.
#![cfg_attr(not(feature = "structures"), allow(dead_code))]

mod cells;
mod classic;
mod continent;
mod cultures;
mod kit;
mod patchwork;
#[cfg(feature = "structures")]
mod planet;
#[cfg(feature = "structures")]
mod planet_biomes;
#[cfg(feature = "structures")]
mod planet_kit;
#[cfg(feature = "structures")]
mod planet_models;
#[cfg(feature = "structures")]
mod planet_places;
#[cfg(feature = "structures")]
mod planet_rules;
mod provinces;

pub(crate) use cultures::VALE as PLAIN_CULTURE;

use super::{Blueprint, Source};

/// A built-in blueprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    name: &'static str,
    blueprint: Blueprint<'static>,
}

impl Preset {
    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The blueprint.
    pub const fn blueprint(self) -> Blueprint<'static> {
        self.blueprint
    }
}

macro_rules! preset {
    ($module:ident) => {{
        const LEN: usize = $module::SOURCE.encoded_len();
        static BYTES: [u8; LEN] = {
            let mut bytes = [0; LEN];
            $module::SOURCE.write(&mut bytes, [0; 16]);
            bytes
        };
        let (definition, images) = BYTES.split_at(const { $module::SOURCE.definition_len() });
        Preset { name: stringify!($module), blueprint: Blueprint { definition, images } }
    }};
}

/// Oceans, coasts, plains and ranges, with rivers, the Whittaker biomes, towns and caves.
pub const CONTINENT: Preset = preset!(continent);
/// Rolling hills of value noise, with five biomes. It needs the least memory and time.
pub const CLASSIC: Preset = preset!(classic);
/// Small cells of one biome each, rich in resources, between impassable seas.
pub const PROVINCES: Preset = preset!(provinces);
/// Smoothed Voronoi cells with domes, made without a noise function.
pub const CELLS: Preset = preset!(cells);
/// Flat square regions, for board-like games.
pub const PATCHWORK: Preset = preset!(patchwork);

/// Continents with climates and great rivers, 128 blocks high. Until it is released, its terrain may
/// still change.
#[cfg(feature = "structures")]
pub const PLANET: Preset = {
    // Encoding its models would add seconds to every build, so the bytes are kept. A test holds them
    // to the source.
    const DEFINITION_LEN: usize = include_bytes!("built/planet-definition.bin").len();
    const MODELS_LEN: usize = include_bytes!("built/planet-models.bin").len();
    static DEFINITION: [u8; DEFINITION_LEN] = *include_bytes!("built/planet-definition.bin");
    static MODELS: [u8; MODELS_LEN] = *include_bytes!("built/planet-models.bin");
    Preset { name: "planet", blueprint: Blueprint { definition: &DEFINITION, images: &MODELS } }
};

const COUNT: usize = 5 + cfg!(feature = "structures") as usize;

/// Every preset. The first is the one that a seed alone stands for.
pub const ALL: [Preset; COUNT] = [
    CONTINENT,
    CLASSIC,
    PROVINCES,
    CELLS,
    PATCHWORK,
    #[cfg(feature = "structures")]
    PLANET,
];

/// The contents of each of [`ALL`], to build a changed blueprint from.
pub const SOURCES: [Source<'static>; COUNT] = [
    continent::SOURCE,
    classic::SOURCE,
    provinces::SOURCE,
    cells::SOURCE,
    patchwork::SOURCE,
    #[cfg(feature = "structures")]
    planet::SOURCE,
];

/// The preset of this name, in any letter case.
pub fn by_name(name: &str) -> Option<Preset> {
    ALL.into_iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
}
