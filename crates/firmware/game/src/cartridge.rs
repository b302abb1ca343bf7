//! The world that was put into this ROM after it was built, if any was.

use crate::contract::{Slot, SlotBytes};
use core::ptr;
use terrella::World;
use terrella::blueprint::{Blueprint, BlueprintError, presets};
use terrella_net::PRESETS;

/// The linker puts this at the ROM's end.
#[unsafe(link_section = ".last")]
static SLOT: SlotBytes = Slot::EMPTY.to_bytes();

pub struct Cartridge {
    /// Without one, the player chooses the seed of a `planet`.
    pub world: Option<Slot>,
    /// The game's own blueprint, and then those that a host need not send.
    pub blueprints: [Blueprint<'static>; 1 + PRESETS.len()],
}

/// The slot, unless it is empty.
pub fn slot() -> Option<Slot> {
    // SAFETY: this is a static. The read is volatile since its bytes are not those that were compiled.
    let bytes = unsafe { ptr::read_volatile(&raw const SLOT) };
    Slot::from_bytes(bytes).filter(|slot| slot.blueprint_bytes > 0)
}

impl Cartridge {
    /// Checks every byte of the blueprint, since a ROM may have been copied badly.
    pub fn read() -> Result<Self, BlueprintError> {
        let world = slot();
        let own = world.map_or(Ok(presets::PLANET.blueprint()), |slot| {
            let start = (&raw const SLOT).addr() + size_of::<SlotBytes>();
            let len = (slot.blueprint_bytes as usize).min(0x0A00_0000 - start);
            // SAFETY: all of the cartridge's 32 MiB can be read, and never change.
            let bytes =
                unsafe { core::slice::from_raw_parts(ptr::with_exposed_provenance(start), len) };
            Blueprint::parse(bytes)
        })?;
        let mut blueprints = [own; _];
        blueprints[1..].copy_from_slice(&PRESETS);
        Ok(Self { world, blueprints })
    }

    pub fn blueprint(&self) -> Blueprint<'static> {
        self.blueprints[0]
    }

    /// The cartridge's world, if that is this one.
    pub fn slot_of(&self, world: &World) -> Option<Slot> {
        self.world.filter(|slot| {
            slot.seed == world.seed() && world.terrain_blueprint() == self.blueprint()
        })
    }
}
