//! Draws all of the game's art, and writes it out as tiles and palettes for `src/art.rs`.

mod atlas;
mod buildings;
mod canvas;
mod darkness;
mod figures;
mod font;
mod grounds;
#[path = "../src/pictures.rs"]
mod pictures;
mod scenery;

use atlas::Atlas;
use pictures::{Edge, Figure, Ground, Prop, Tall};
use std::{fmt::Debug, path::Path};

/// Shows only where no ground is drawn. No picture has this colour.
const BACKDROP: u32 = 0x000000;

fn main() {
    let mut source = String::new();
    let mut define = |name: &str, item: &str, value: &dyn Debug| {
        source += &format!("pub static {name}: &[{item}] = &{value:?};\n");
    };

    let mut background = Atlas::new(BACKDROP);
    let glyphs = font::INKS.map(|ink| {
        background.start_bank();
        background.add(&font::glyphs(ink)).concat()
    });
    define("GLYPHS", "[u16; 96]", &glyphs);

    let (mut fills, mut edges, mut map_colours) = (Vec::new(), Vec::new(), Vec::new());
    for &ground in Ground::ALL {
        let mut pictures = vec![grounds::fill(ground, 0), grounds::fill(ground, 1)];
        for drops in [false, true] {
            pictures.extend(Edge::ALL.iter().map(|&edge| grounds::edged(ground, edge, drops)));
        }
        if ground >= Ground::Brick {
            background.start_bank();
        }
        let mut entries = background.add(&pictures);
        edges.push(entries.split_off(2));
        fills.push(entries);
        map_colours.push(grounds::shades(ground).map(|colour| background.index_of(colour)));
    }
    define("GROUND_FILLS", "[[u16; 4]; 2]", &fills);
    define("GROUND_EDGES", "[[u16; 4]; 8]", &edges);

    background.open_banks();
    let props = Prop::ALL.iter().flat_map(|&prop| background.add(&[scenery::prop(prop)]));
    define("PROPS", "[u16; 4]", &Vec::from_iter(props));
    map_colours.push(scenery::LEAVES.map(|colour| background.index_of(colour)));
    define("MAP_COLOURS", "[u8; 3]", &map_colours);
    define("VEILS", "u16", &background.add(&darkness::veils()).concat());
    define("BACKGROUND_TILES", "[u32; 8]", &background.tiles);
    define("BACKGROUND_COLOURS", "u16", &background.palette());

    let mut sprites = Atlas::new(BACKDROP);
    let talls = Tall::ALL.iter().map(|&tall| sprites.add_sprite(&scenery::tall(tall)));
    define("TALLS", "u16", &Vec::from_iter(talls));
    let figures = Figure::ALL.iter().map(|&figure| sprites.add_sprite(&figures::figure(figure)));
    define("FIGURES", "u16", &Vec::from_iter(figures));
    let glyphs = font::INKS.map(|ink| {
        sprites.start_bank();
        sprites.add(&font::glyphs(ink)).concat()
    });
    define("SPRITE_GLYPHS", "[u16; 96]", &glyphs);
    define("SPRITE_TILES", "[u32; 8]", &sprites.tiles);
    define("SPRITE_COLOURS", "u16", &sprites.palette());

    let folder = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(Path::new(&folder).join("art.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=art");
}
