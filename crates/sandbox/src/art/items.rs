//! Which sprite an item has, by its name.

use super::picture::{Picture, Pixel, rgb};
use super::{plain_name, sprites};

const WOOD: u32 = 0xbf9b5f;
const STONE: u32 = 0x74777c;

/// The ending of an item's name, with its sprite and colour. The first that fits counts.
const SPRITES: &[(&str, &str, u32)] = &[
    ("water_bucket", "full_bucket", 0x3f76d8),
    ("lava_bucket", "full_bucket", 0xf07020),
    ("raw_iron", "lump", 0xc09a80),
    ("raw_gold", "lump", 0xd9ab2e),
    ("iron", "ingot", 0xaeb2b8),
    ("gold", "ingot", 0xd9ab2e),
    ("ingot", "ingot", 0xaeb2b8),
    ("coal", "coal", 0),
    ("coin", "coin", 0xd9ab2e),
    ("gem", "gem", 0x35b5c4),
    ("bread", "bread", 0xb9813c),
    ("apple", "apple", 0xcc3a30),
    ("seeds", "seeds", 0x9aa848),
    ("wheat", "sheaf", 0xd0ac4c),
    ("roast", "meat", 0x96562e),
    ("meat", "meat", 0xd0605c),
    ("sapling", "sapling", 0x4f9440),
];

const TOOLS: [&str; 5] = ["pickaxe", "axe", "shovel", "hoe", "sword"];
/// The beginning of a tool's name, with the colour of its head. Any other is of iron.
const HEADS: [(&str, u32); 7] = [
    ("wood", 0xa8844c),
    ("stone", STONE),
    ("gold", 0xd9ab2e),
    ("gem", 0x35b5c4),
    // The presets' tools of these plain names are made of wood or stone.
    ("pickaxe", 0xa8844c),
    ("axe", STONE),
    ("shovel", STONE),
];

/// The item's own picture. An item that has none looks like the block that it places.
pub fn sprite(name: &str) -> Option<Picture> {
    let name = plain_name(name);
    let (sprite, colour) = choose(&name);
    sprites::by_name(sprite, colour)
}

/// For an item without a sprite or a block.
pub fn pouch() -> Picture {
    sprite("pouch").expect("the sheet has it")
}

fn choose(name: &str) -> (&str, Pixel) {
    if let Some(tool) = TOOLS.into_iter().find(|tool| name.ends_with(tool)) {
        let head = HEADS.into_iter().find(|(material, _)| name.starts_with(material));
        return (tool, rgb(head.map_or(0xaab0ba, |(_, colour)| colour)));
    }
    match SPRITES.iter().find(|(ending, ..)| name.ends_with(ending)) {
        Some(&(_, sprite, colour)) => (sprite, rgb(colour)),
        None => (name, rgb(WOOD)),
    }
}
