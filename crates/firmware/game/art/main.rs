//! Draws all of the game's art, and writes it out as tiles and palettes for `src/art.rs`.

mod atlas;
mod buildings;
mod canvas;
mod creatures;
mod darkness;
mod figures;
mod font;
mod gauges;
mod grounds;
mod icons;
#[path = "../src/pictures.rs"]
mod pictures;
mod scenery;

use atlas::Atlas;
use canvas::Canvas;
use pictures::{Creature, Edge, Figure, Gauge, Ground, Icon, Pose, Prop, Tall};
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
    let mut add_all =
        |pictures: Vec<Canvas>| Vec::from_iter(pictures.iter().map(|it| sprites.add_sprite(it)));
    let poses = |coat| Pose::ALL.iter().map(|&pose| figures::player(pose, coat)).collect();
    define("PLAYERS", "[u16; 6]", &figures::COATS.map(|coat| add_all(poses(coat))));
    let creatures = Creature::ALL.iter().map(|&it| add_all(creatures::pictures(it)));
    define("CREATURES", "[u16; 2]", &Vec::from_iter(creatures));
    define("ICONS", "u16", &add_all(Icon::ALL.iter().map(|&icon| icons::icon(icon)).collect()));
    let bars = Gauge::ALL.iter().map(|&gauge| add_all(gauges::pictures(gauge)));
    define("GAUGES", "[u16; 5]", &Vec::from_iter(bars));
    define("WEAR", "u16", &add_all(gauges::wear()));
    define("DIGITS", "u16", &add_all(gauges::digits()));
    let (bank, letters) = sprites.lend_bank(&font::INKS.map(font::glyphs).concat());
    define("LINE_GLYPHS", "[[u32; 8]; 96]", &Vec::from_iter(letters.chunks(96)));
    define("SPRITE_TILES", "[u32; 8]", &sprites.tiles);
    define("SPRITE_COLOURS", "u16", &sprites.palette());

    source += &format!("pub const LINE_BANK: u16 = {bank};\n");

    let folder = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(Path::new(&folder).join("art.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=art");
    // The linker finds the game's own list of hot code first.
    println!("cargo::rustc-link-search={}/link", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=link");
}
