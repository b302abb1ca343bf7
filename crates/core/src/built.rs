//! The parts of the engine that a game can leave out, each by a Cargo feature.
//!
//! A part's code is reached only behind its constant here, so that the compiler drops it. No world
//! misses that code: a preset is left out with its parts, and any other blueprint is refused.

macro_rules! parts {
    ($($(#[$doc:meta])+ $name:ident $constant:ident $feature:literal;)+) => {
        /// A part of the engine that a game can leave out, with the Cargo feature of that name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum EnginePart { $($(#[$doc])+ $name),+ }

        $(pub(crate) const $constant: bool = cfg!(feature = $feature);)+

        impl EnginePart {
            /// Every part.
            pub const ALL: &'static [Self] = &[$(Self::$name),+];

            /// The Cargo feature that builds it.
            pub const fn feature(self) -> &'static str {
                match self { $(Self::$name => $feature),+ }
            }

            /// Whether this program has it.
            #[inline(always)]
            pub const fn is_built(self) -> bool {
                match self { $(Self::$name => $constant),+ }
            }
        }
    };
}

parts! {
    /// The landform `planet`, and that preset.
    Planet HAS_PLANET "planet";
    /// The landform `cells`, that preset, moisture from cells, and Poisson sites.
    Cells HAS_CELLS "cells";
    /// The landform `provinces`, that preset, and patches of Simplex noise.
    Provinces HAS_PROVINCES "provinces";
    /// The landform `regions`, the preset `patchwork`, and patches by region.
    Regions HAS_REGIONS "regions";
    /// Control images, and the plans of painted land.
    Images HAS_IMAGES "images";
    /// Models, dungeons and loot. In edition 2, towns are built of models.
    Structures HAS_STRUCTURES "structures";
    /// Pins.
    Pins HAS_PINS "pins";
    /// The edge of a finite world.
    Finite HAS_FINITE "finite";
    /// Zones by slope.
    Slopes HAS_SLOPES "slopes";
    /// The landform `continent`, that preset, and its graph of sites. On every landform but `planet`,
    /// rivers, towns, landmarks, pins, plans, structures, slopes and lakes by size need that graph.
    Continent HAS_CONTINENT "continent";
    /// The rule tables, and the module `life` that follows them.
    Life HAS_LIFE "life";
    /// Saves that were made with another blueprint than the game's: by an earlier or later release of
    /// the game, by a tool, or by moving a world.
    Updates HAS_UPDATES "updates";
    /// Dimensions beyond the first.
    Dimensions HAS_DIMENSIONS "dimensions";
    /// Saves in files, as opposed to chips.
    Files HAS_FILES "files";
    /// The landform `hills`, the preset `classic`, and biomes that lift their ground.
    Hills HAS_HILLS "hills";
    /// Caves and ore veins.
    Caves HAS_CAVES "caves";
    /// All that a chunk can keep beside blocks and cleared features: what chests and signs hold, the
    /// game's data, and regrowth.
    Contents HAS_CONTENTS "contents";
}

/// Whether the game spends code on quicker ways to the same results.
pub(crate) const HAS_SPEED: bool = cfg!(feature = "speed");
/// Whether any landform has rivers, roads or towns to draw.
pub(crate) const HAS_COURSES: bool = HAS_CONTINENT || HAS_PLANET;
/// Whether anything changes the ground column by column, after it has been laid.
pub(crate) const HAS_PAINT: bool = HAS_IMAGES || HAS_FINITE;

impl core::fmt::Display for EnginePart {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.feature())
    }
}

#[cfg(test)]
mod tests {
    use super::EnginePart;
    use crate::blueprint::presets;

    /// Whether turning on one of the manifest's features turns on another.
    fn brings(feature: &str, other: &str) -> bool {
        let mut lines = include_str!("../Cargo.toml").lines();
        let list = lines.find_map(|line| line.strip_prefix(&format!("{feature} = [")));
        let mut named = list.expect("it is a feature").split('"').skip(1).step_by(2);
        feature == other || named.any(|named| brings(named, other))
    }

    #[test]
    fn a_preset_comes_with_all_that_it_needs_and_the_default_with_every_part() {
        let features = ["continent", "hills", "provinces", "cells", "regions", "planet"];
        for (preset, feature) in presets::ALL.iter().zip(features) {
            for &part in EnginePart::ALL {
                let is_met = !preset.blueprint().needs(part) || brings(feature, part.feature());
                assert!(is_met && brings("default", part.feature()), "{}: {part}", preset.name());
            }
        }
    }
}
