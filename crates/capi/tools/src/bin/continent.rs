//! Writes the bytes of a built blueprint, for the C tests to parse: `continent`, with a `texture`
//! for each block but air, and ten times its id as the `price` of each item.

use std::{error::Error, io::Write};
use terrella::blueprint::{OwnColumnDef, Source, TableName, presets};

fn main() -> Result<(), Box<dyn Error>> {
    let plain = presets::SOURCES[0];
    let files = plain.blocks.iter().skip(1).map(|block| format!("{}.png", block.name));
    let textures = Vec::from_iter([String::new()].into_iter().chain(files));
    let prices = Vec::from_iter((0..plain.items.len()).map(|id| (10 * id).to_string()));
    let [textures, prices] =
        [&textures, &prices].map(|all| Vec::from_iter(all.iter().map(String::as_str)));
    let own_columns = &[
        OwnColumnDef { table: TableName::Blocks, name: "texture", cells: &textures },
        OwnColumnDef { table: TableName::Items, name: "price", cells: &prices },
    ];
    let source = Source { own_columns, ..plain };
    let mut bytes = vec![0; source.encoded_len()];
    Ok(std::io::stdout().write_all(source.encode(&mut bytes)?.definition())?)
}
