//! The core's values as they travel. Each module here is for `#[serde(with)]`, and checks what it reads.

use terrella::item::{ItemId, ItemStack};

/// The wear, the item and the count, from the highest bits down.
pub(crate) fn stack_bits(stack: ItemStack) -> u32 {
    let item = stack.item().map_or(0, |item| item.0);
    u32::from(stack.wear()) << 24 | u32::from(item) << 8 | u32::from(stack.count())
}

pub(crate) fn stack_of(bits: u32) -> ItemStack {
    ItemStack::new(ItemId((bits >> 8) as u16), bits as u8).with_wear((bits >> 24) as u8)
}

macro_rules! travels_as {
    ($module:ident: $own:ty => $wire:ty, $write:expr, $read:expr) => {
        pub(crate) mod $module {
            use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

            pub fn serialize<S: Serializer>(value: &$own, out: S) -> Result<S::Ok, S::Error> {
                let write: fn($own) -> $wire = $write;
                write(*value).serialize(out)
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<$own, D::Error> {
                let read: fn($wire) -> Option<$own> = $read;
                read(<$wire>::deserialize(from)?).ok_or_else(|| D::Error::custom("out of range"))
            }
        }
    };
}

travels_as!(pos: terrella::BlockPos => (i32, u8, i32),
    |pos| (pos.x(), pos.y(), pos.z()), |(x, y, z)| terrella::BlockPos::new(x, y.into(), z).ok());
travels_as!(face: terrella::Face => u8,
    |face| face as u8, |index| terrella::Face::ALL.get(usize::from(index)).copied());
travels_as!(block: terrella::Block => u16, |block| block.bits(), |bits| Some(terrella::Block::from_bits(bits)));
travels_as!(stack: terrella::item::ItemStack => u32, super::stack_bits, |bits| Some(super::stack_of(bits)));
travels_as!(entity: terrella::life::EntityId => (u16, u16),
    |id| (id.index, id.generation), |(index, generation)| Some(terrella::life::EntityId { index, generation }));
