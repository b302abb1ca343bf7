//! A structure, before it is lent to the core.

use terrella::blueprint::{Placement, StructureDef, TownSize};

/// A row of the structures that owns its texts.
#[derive(Clone)]
pub(super) struct Structure {
    pub name: String,
    pub biomes: Vec<u8>,
    pub loot: String,
    /// Without the three above.
    pub def: StructureDef<'static>,
}

impl Structure {
    pub fn plain(name: &str, model: u8, placement: Placement) -> Self {
        let least_town = TownSize::Hamlet;
        let def = StructureDef {
            name: "",
            model,
            placement,
            biomes: &[],
            spacing: 0,
            weight: 1,
            least_town,
            sink: 0,
            loot: "",
        };
        Self { name: name.to_owned(), biomes: Vec::new(), loot: String::new(), def }
    }
}

/// Whether a structure can stand alone, as the parts of a dungeon cannot.
pub(super) fn is_whole(placement: Placement) -> bool {
    !matches!(placement, Placement::Stairs | Placement::Landing | Placement::Room)
}
