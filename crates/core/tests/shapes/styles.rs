use crate::{PLANET, block};
use terrella::BlockShape;
use terrella::blueprint::{presets::SOURCES, *};

fn encoded(styles: &[StyleDef]) -> Result<Vec<u8>, BlueprintError> {
    let source = Source { styles, ..SOURCES[0] };
    let mut bytes = vec![0; source.encoded_len()];
    source.encode(&mut bytes)?;
    Ok(bytes)
}

fn styled(name: &str, style: BlockStyle) -> StyleDef<'static> {
    StyleDef { block: block(name).id(), style, textures: Textures::NONE }
}

#[test]
fn the_bytes_are_those_of_the_format_and_plain_styles_take_none() {
    let plain = encoded(&[styled("stone", BlockStyle::PLAIN)]).unwrap();
    assert_eq!(plain, presets::CONTINENT.blueprint().definition());
    let textures = Textures { top: "up", ..Textures::NONE };
    let grass =
        StyleDef { textures, ..styled("grass", BlockStyle { light: 9, ..BlockStyle::PLAIN }) };
    let bytes = encoded(&[grass]).unwrap();
    assert_eq!(
        &bytes[plain.len()..],
        b"\x16\0\0\0\x01\x11\0\0\0\x06\0\0\0\0\0\0\x09\0\0\x01\0\x02up\0\0"
    );
    let read = Blueprint::parse(&bytes).unwrap().block_textures(grass.block);
    assert_eq!(read.unwrap().all(), ["up", "grass", "grass"]);
}

#[test]
fn a_style_that_could_not_be_drawn_or_used_is_refused() {
    let shaped = |shape| BlockStyle { shape, ..BlockStyle::PLAIN };
    let too_bright = RowFault::OutOfRange { least: 0, most: 15 };
    for (name, style, expected) in [
        ("air", shaped(BlockShape::Slab), RowFault::StyledAir),
        ("stone", shaped(BlockShape::Slab), RowFault::NotACube),
        ("stone", BlockStyle { blended: true, ..BlockStyle::PLAIN }, RowFault::BlendedOpaque),
        ("stone", BlockStyle { light: 16, ..BlockStyle::PLAIN }, too_bright),
        ("flower", shaped(BlockShape::Door), RowFault::UnpairedDoor),
        ("wool", BlockStyle::PLAIN, RowFault::Unknown(TableName::Blocks)),
    ] {
        let refusal = encoded(&[styled(name, style)]).unwrap_err();
        assert!(
            matches!(refusal, BlueprintError::Row { fault, .. } if fault == expected),
            "{refusal}"
        );
    }
}

#[test]
fn each_recipe_of_planet_makes_its_own_result() {
    for recipe in PLANET.recipes().iter() {
        assert_eq!(terrella::item::find_recipe(&PLANET, &recipe.grid), Some(recipe));
    }
}
