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
    /// The landform `cells`, that preset, and moisture from cells.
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
}

/// Whether any landform has rivers, roads or towns to draw.
pub(crate) const HAS_COURSES: bool = HAS_CONTINENT || HAS_PLANET;
/// Whether anything changes the ground column by column, after it has been laid.
pub(crate) const HAS_PAINT: bool = HAS_IMAGES || HAS_FINITE;

impl core::fmt::Display for EnginePart {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.feature())
    }
}
