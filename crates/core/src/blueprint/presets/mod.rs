//! The built-in blueprints. They are ordinary ones: no code asks which preset it runs.
//!
//! Each comes with the Cargo feature of its landform.
// The shorthand for rows serves presets that may be left out.
#![cfg_attr(
    not(all(feature = "planet", feature = "cells", feature = "provinces", feature = "regions")),
    allow(unused)
)]

#[cfg(feature = "cells")]
mod cells;
#[cfg(feature = "hills")]
mod classic;
#[cfg(feature = "continent")]
mod continent;
mod cultures;
mod kit;
#[cfg(feature = "regions")]
mod patchwork;
#[cfg(feature = "planet")]
mod planet;
#[cfg(feature = "planet")]
mod planet_biomes;
#[cfg(feature = "planet")]
mod planet_kit;
#[cfg(feature = "planet")]
mod planet_models;
#[cfg(feature = "planet")]
mod planet_places;
#[cfg(feature = "planet")]
mod planet_rules;
#[cfg(feature = "provinces")]
mod provinces;

pub(crate) use cultures::VALE as PLAIN_CULTURE;

use super::{Blueprint, Source};
use crate::built::{HAS_CELLS, HAS_CONTINENT, HAS_HILLS, HAS_PLANET, HAS_PROVINCES, HAS_REGIONS};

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
#[cfg(feature = "continent")]
pub const CONTINENT: Preset = preset!(continent);
/// Rolling hills of value noise, with five biomes. It needs the least memory and time.
#[cfg(feature = "hills")]
pub const CLASSIC: Preset = preset!(classic);
/// Small cells of one biome each, rich in resources, between impassable seas.
#[cfg(feature = "provinces")]
pub const PROVINCES: Preset = preset!(provinces);
/// Smoothed Voronoi cells with domes, made without a noise function.
#[cfg(feature = "cells")]
pub const CELLS: Preset = preset!(cells);
/// Flat square regions, for board-like games.
#[cfg(feature = "regions")]
pub const PATCHWORK: Preset = preset!(patchwork);

/// Continents with climates and great rivers, 128 blocks high.
#[cfg(feature = "planet")]
pub const PLANET: Preset = {
    // Encoding its models would add seconds to every build, so the bytes are kept. A test holds them
    // to the source.
    const DEFINITION_LEN: usize = include_bytes!("built/planet-definition.bin").len();
    const MODELS_LEN: usize = include_bytes!("built/planet-models.bin").len();
    static DEFINITION: [u8; DEFINITION_LEN] = *include_bytes!("built/planet-definition.bin");
    static MODELS: [u8; MODELS_LEN] = *include_bytes!("built/planet-models.bin");
    Preset { name: "planet", blueprint: Blueprint { definition: &DEFINITION, images: &MODELS } }
};

const COUNT: usize = HAS_HILLS as usize
    + HAS_CONTINENT as usize
    + HAS_PROVINCES as usize
    + HAS_CELLS as usize
    + HAS_REGIONS as usize
    + HAS_PLANET as usize;

/// Every preset that is built. The first is the one that a seed alone stands for.
pub const ALL: [Preset; COUNT] = [
    #[cfg(feature = "continent")]
    CONTINENT,
    #[cfg(feature = "hills")]
    CLASSIC,
    #[cfg(feature = "provinces")]
    PROVINCES,
    #[cfg(feature = "cells")]
    CELLS,
    #[cfg(feature = "regions")]
    PATCHWORK,
    #[cfg(feature = "planet")]
    PLANET,
];

/// The contents of each of [`ALL`], to build a changed blueprint from.
pub const SOURCES: [Source<'static>; COUNT] = [
    #[cfg(feature = "continent")]
    continent::SOURCE,
    #[cfg(feature = "hills")]
    classic::SOURCE,
    #[cfg(feature = "provinces")]
    provinces::SOURCE,
    #[cfg(feature = "cells")]
    cells::SOURCE,
    #[cfg(feature = "regions")]
    patchwork::SOURCE,
    #[cfg(feature = "planet")]
    planet::SOURCE,
];

/// The preset of this name, in any letter case.
pub fn by_name(name: &str) -> Option<Preset> {
    ALL.into_iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
}
