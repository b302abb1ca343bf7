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

    // Each ground has two fills, and then its edges.
    let mut grounds = vec![Vec::new(); Ground::ALL.len()];
    for &ground in Ground::ALL.iter().filter(|&&ground| grounds::original(ground).is_none()) {
        let mut pictures = vec![grounds::fill(ground, 0), grounds::fill(ground, 1)];
        for drops in [false, true] {
            pictures.extend(Edge::ALL.iter().map(|&edge| grounds::edged(ground, edge, drops)));
        }
        if ground >= Ground::Brick {
            background.start_bank();
        }
        grounds[ground as usize] = background.add(&pictures);
    }
    background.open_banks();
    let props = Prop::ALL.iter().flat_map(|&prop| background.add(&[scenery::prop(prop)]));
    define("PROPS", "[u16; 4]", &Vec::from_iter(props));
    define("VEILS", "u16", &background.add(&darkness::veils()).concat());

    for &spare in Ground::ALL {
        let Some(original) = grounds::original(spare) else { continue };
        let mut pictures = grounds[original as usize].clone();
        pictures.iter_mut().flatten().for_each(|entry| *entry = background.twin(*entry));
        // A green rim would not suit grass of another colour.
        if original >= Ground::DryGrass {
            background.recolour(pictures[0][0], grounds::verge(original), grounds::EARTH[0]);
        }
        grounds[spare as usize] = pictures;
    }
    define("GROUND_FILLS", "[[u16; 4]; 2]", &Vec::from_iter(grounds.iter().map(|it| &it[..2])));
    define("GROUND_EDGES", "[[u16; 4]; 8]", &Vec::from_iter(grounds.iter().map(|it| &it[2..])));
    let map_colours = Ground::ALL.iter().zip(&grounds).map(|(&ground, pictures)| {
        grounds::shades(ground).map(|colour| background.index_in(pictures[0][0], colour))
    });
    let woods = scenery::LEAVES.map(|colour| background.index_of(colour));
    define("MAP_COLOURS", "[u8; 3]", &Vec::from_iter(map_colours.chain([woods])));
    define("BACKGROUND_TILES", "[u32; 8]", &background.tiles);
    define("BACKGROUND_COLOURS", "u16", &background.palette());

    let mut sprites = Atlas::new(BACKDROP);
    let talls = Tall::ALL.iter().take_while(|&&tall| tall <= Tall::Tower);
    let mut talls = Vec::from_iter(talls.map(|&tall| sprites.add_sprite(&scenery::tall(tall))));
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
    let crowns =
        [scenery::LEAVES, scenery::NEEDLES, scenery::FRONDS].into_iter().zip(talls.clone());
    let crowns = Vec::from_iter(crowns.map(|(crown, tree)| {
        let spare = sprites.twin(tree);
        sprites.recolour(spare, scenery::LEAF_OUTLINE, scenery::INK);
        talls.push(spare);
        crown.map(|colour| sprites.index_in(spare, colour))
    }));
    define("CROWN_COLOURS", "[u8; 3]", &crowns);
    define("TALLS", "u16", &talls);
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
