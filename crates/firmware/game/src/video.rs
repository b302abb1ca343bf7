//! The screen: where things lie in video memory, and the layers.

use crate::art;
use gba::prelude::*;

pub const WIDTH: i32 = 240;
pub const HEIGHT: i32 = 160;

// Video memory, in blocks of 2 KiB: 12 of tiles, the five maps, and then the overview's pixels.
const TEXT_BLOCK: u16 = 12;
const OVERVIEW_BLOCK: u16 = 13;
const PROPS_BLOCK: u16 = 14;
const GROUND_BLOCK: u16 = 16;
const UNDER_BLOCK: u16 = 18;
const OVERVIEW_PIXELS_BLOCK: usize = 20;
/// The overview's last pixels lie here too, so the darkness is drawn anew after it.
const DARKNESS_BLOCK: u16 = 30;
const BLOCK_BYTES: usize = 2048;
/// The overview's tiles are counted from here, and take 64 bytes each.
const OVERVIEW_BASE_BLOCK: usize = 16;
const OVERVIEW_FIRST_TILE: usize = (OVERVIEW_PIXELS_BLOCK - OVERVIEW_BASE_BLOCK) * BLOCK_BYTES / 64;
const _: () = assert!(size_of_val(art::BACKGROUND_TILES) <= TEXT_BLOCK as usize * BLOCK_BYTES);
/// The last 32 of the sprites' tiles hold a line of letters.
pub const LINE_TILE: u16 = 1024 - 32;
const _: () = assert!(art::SPRITE_TILES.len() <= LINE_TILE as usize);

// SAFETY: this is the backgrounds' video memory, which takes any word or halfword.
const WORDS: VolBlock<u32, Safe, Safe, 0x4000> = unsafe { VolBlock::new(0x0600_0000) };
// SAFETY: likewise.
const HALFWORDS: VolBlock<u16, Safe, Safe, 0x8000> = unsafe { VolBlock::new(0x0600_0000) };

/// A map of 32 × 16 tiles of the world, which wraps around.
#[derive(Clone, Copy)]
#[repr(u16)]
pub enum Layer {
    Props = PROPS_BLOCK,
    Ground = GROUND_BLOCK,
    /// What shows where the ground ends short of its tile's border.
    Under = UNDER_BLOCK,
    /// What is blended over all else at night.
    Darkness = DARKNESS_BLOCK,
}

/// What is on the screen. The console has four layers, so the darkness takes the place of the text.
#[derive(Clone, Copy)]
pub enum Scene {
    /// Text and sprites over nothing.
    Nothing,
    /// The world, so many 16ths dark where no lamp lights it.
    World { darkness: u8 },
    /// Text over the world, all of which is so many 16ths dark.
    Paused { darkness: u8 },
    /// Text over the overview.
    Overview,
}

pub fn load_art() {
    for (place, &word) in WORDS.iter().zip(art::BACKGROUND_TILES.as_flattened()) {
        place.write(word);
    }
    OBJ_TILES.iter().zip(art::SPRITE_TILES).for_each(|(place, &tile)| place.write(tile));
    for (palette, colours) in
        [(BG_PALETTE, art::BACKGROUND_COLOURS), (OBJ_PALETTE, art::SPRITE_COLOURS)]
    {
        palette.iter().zip(colours).for_each(|(place, &colour)| place.write(Color(colour)));
    }
    let wide = BackgroundControl::new().with_size(1).with_priority(2);
    BG2CNT.write(wide.with_screenblock(GROUND_BLOCK));
    BG3CNT.write(wide.with_screenblock(UNDER_BLOCK));
}

/// Changes three colours of the layers.
pub fn tint_ground(places: [u8; 3], colours: [u16; 3]) {
    for (place, colour) in places.into_iter().zip(colours) {
        BG_PALETTE.index(place.into()).write(Color(colour));
    }
}

/// Changes three colours of the sprites.
pub fn tint_sprite(places: [u8; 3], colours: [u16; 3]) {
    for (place, colour) in places.into_iter().zip(colours) {
        OBJ_PALETTE.index(place.into()).write(Color(colour));
    }
}

pub fn show(scene: Scene) {
    let text = DisplayControl::new().with_obj_vram_1d(true).with_show_bg0(true).with_show_obj(true);
    let control = BackgroundControl::new().with_priority(2);
    let world = text.with_show_bg1(true).with_show_bg2(true).with_show_bg3(true);
    if !matches!(scene, Scene::World { .. }) {
        BG0CNT.write(BackgroundControl::new().with_screenblock(TEXT_BLOCK));
        [BG0HOFS, BG0VOFS].iter().for_each(|place| place.write(0));
        BLDCNT.write(BlendControl::new());
    }
    match scene {
        Scene::Nothing => DISPCNT.write(text),
        Scene::World { darkness } => {
            BG0CNT.write(BackgroundControl::new().with_size(1).with_screenblock(DARKNESS_BLOCK));
            BG1CNT.write(control.with_size(1).with_screenblock(PROPS_BLOCK));
            let veil =
                BlendControl::new().with_mode(ColorEffectMode::AlphaBlend).with_target1_bg0(true);
            let over_layers =
                veil.with_target2_bg1(true).with_target2_bg2(true).with_target2_bg3(true);
            BLDCNT.write(over_layers.with_target2_obj(true));
            // By day the blending serves the trees that are see-through.
            BLDALPHA.write(u8x2::from(if darkness > 0 {
                [darkness, 16 - darkness]
            } else {
                [9, 7]
            }));
            DISPCNT.write(world.with_show_bg0(darkness > 0));
        }
        Scene::Paused { darkness } => {
            let dim = BlendControl::new().with_mode(ColorEffectMode::Darken).with_target1_obj(true);
            BLDCNT.write(dim.with_target1_bg1(true).with_target1_bg2(true).with_target1_bg3(true));
            BLDY.write(darkness);
            DISPCNT.write(world);
        }
        Scene::Overview => {
            let control = control.with_bpp8(true).with_charblock(OVERVIEW_BASE_BLOCK as u16 / 8);
            BG1CNT.write(control.with_screenblock(OVERVIEW_BLOCK));
            scroll_to([0, 0]);
            DISPCNT.write(text.with_show_bg1(true));
        }
    }
}

/// How many of its 228 lines the frame has left.
pub fn lines_left() -> u32 {
    let (line, end) = (u32::from(VCOUNT.read()), HEIGHT as u32);
    if line < end { end - line } else { end + 228 - line }
}

/// Puts this pixel of the layers in the screen's upper left corner.
pub fn scroll_to([x, y]: [u16; 2]) {
    [BG0HOFS, BG1HOFS, BG2HOFS, BG3HOFS].iter().for_each(|place| place.write(x));
    [BG0VOFS, BG1VOFS, BG2VOFS, BG3VOFS].iter().for_each(|place| place.write(y));
}

/// Sets the four quarters of a tile of the world, row by row.
#[inline]
pub fn put_tile(layer: Layer, x: i32, z: i32, quarters: [u16; 4]) {
    let (x, z) = (x as usize, z as usize);
    let word = (layer as usize + (x >> 4 & 1)) * BLOCK_BYTES / 4 + (z & 15) * 32 + (x & 15);
    let pair = |left: u16, right: u16| u32::from(left) | u32::from(right) << 16;
    WORDS.index(word).write(pair(quarters[0], quarters[1]));
    WORDS.index(word + 16).write(pair(quarters[2], quarters[3]));
}

/// Sets one of the 30 × 20 characters. Entry 0 is transparent.
#[inline]
pub fn put_character(column: usize, row: usize, entry: u16) {
    HALFWORDS.index(usize::from(TEXT_BLOCK) * BLOCK_BYTES / 2 + row * 32 + column).write(entry);
}

/// Sets one letter of the line that the sprites can show.
pub fn put_letter(column: usize, tile: &[u32; 8]) {
    // SAFETY: this is the sprites' video memory, which takes any word.
    const LINE: VolBlock<[u32; 8], Safe, Safe, 32> =
        unsafe { VolBlock::new(0x0601_0000 + 32 * LINE_TILE as usize) };
    LINE.index(column).write(*tile);
}

/// Shows square `index` of the overview's pixels at a character's place.
pub fn put_overview_square(column: usize, row: usize, index: usize, rows: &[[u8; 8]; 8]) {
    let first_word = OVERVIEW_PIXELS_BLOCK * BLOCK_BYTES / 4 + index * 16;
    for (word, &pixels) in (first_word..).zip(rows.as_flattened().as_chunks().0) {
        WORDS.index(word).write(u32::from_le_bytes(pixels));
    }
    let entry = usize::from(OVERVIEW_BLOCK) * BLOCK_BYTES / 2 + row * 32 + column;
    HALFWORDS.index(entry).write((OVERVIEW_FIRST_TILE + index) as u16);
}
