//! The built-in blueprints.

use crate::blueprint::TerrellaBlueprint;
use crate::memory::{answer, text};
use crate::status::{Status, TerrellaStatus};
use core::ffi::c_char;
use terrella::blueprint::presets;

/// The preset "continent".
#[cfg(feature = "continent")]
#[unsafe(no_mangle)]
pub extern "C" fn terrella_blueprint_continent() -> TerrellaBlueprint {
    TerrellaBlueprint::new(presets::CONTINENT.blueprint())
}

/// The preset "classic".
#[cfg(feature = "hills")]
#[unsafe(no_mangle)]
pub extern "C" fn terrella_blueprint_classic() -> TerrellaBlueprint {
    TerrellaBlueprint::new(presets::CLASSIC.blueprint())
}

/// The preset "provinces".
#[cfg(feature = "provinces")]
#[unsafe(no_mangle)]
pub extern "C" fn terrella_blueprint_provinces() -> TerrellaBlueprint {
    TerrellaBlueprint::new(presets::PROVINCES.blueprint())
}

/// The preset "cells".
#[cfg(feature = "cells")]
#[unsafe(no_mangle)]
pub extern "C" fn terrella_blueprint_cells() -> TerrellaBlueprint {
    TerrellaBlueprint::new(presets::CELLS.blueprint())
}

/// The preset "patchwork".
#[cfg(feature = "regions")]
#[unsafe(no_mangle)]
pub extern "C" fn terrella_blueprint_patchwork() -> TerrellaBlueprint {
    TerrellaBlueprint::new(presets::PATCHWORK.blueprint())
}

/// The preset "planet".
#[cfg(feature = "planet")]
#[unsafe(no_mangle)]
pub extern "C" fn terrella_blueprint_planet() -> TerrellaBlueprint {
    TerrellaBlueprint::new(presets::PLANET.blueprint())
}

/// A preset by its name. Unlike the calls above, this links all six into the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_preset(
    name: *const c_char,
    blueprint: *mut TerrellaBlueprint,
) -> TerrellaStatus {
    unsafe {
        answer(blueprint, || {
            let preset = presets::by_name(text(name)?).ok_or(Status::NotFound)?;
            Ok(TerrellaBlueprint::new(preset.blueprint()))
        })
    }
}
