use super::*;
use png::BitDepth;
use png::ColorType::{self, *};
use std::io::Cursor;
use terrella::blueprint::BiomeDef;

const SNOW: [u8; 3] = [255; 3];
const BARE: [u8; 3] = [0xbb; 3];
const SCORCHED: [u8; 3] = [0x99; 3];

fn greys() -> [BiomeDef<'static>; 3] {
    let any = terrella::blueprint::presets::SOURCES[0].biomes[0];
    [SNOW, BARE, SCORCHED].map(|colour| BiomeDef { colour, ..any })
}

/// One row of pixels. Its palette is a transparent entry, snow and scorched.
fn png(colour: ColorType, depth: BitDepth, width: u32, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == Indexed {
        encoder.set_palette([BARE, SNOW, SCORCHED].concat());
        encoder.set_trns(vec![0]);
    }
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

#[test]
fn sixteen_bits_keep_every_level_in_every_colour_type() {
    let levels = [0u16, 1, 255, 256, 65535];
    for (colour, greys, alpha) in
        [(Grayscale, 1, 0), (GrayscaleAlpha, 1, 2), (Rgb, 3, 0), (Rgba, 3, 2)]
    {
        let pixel = |level: u16| [level.to_be_bytes().repeat(greys), vec![255; alpha]].concat();
        let file = png(colour, BitDepth::Sixteen, 5, &levels.map(pixel).concat());
        let image = heights(Cursor::new(&file), true).unwrap();
        assert_eq!(image.kind, ImageKind::Height16);
        assert_eq!(image.bytes, levels.map(u16::to_le_bytes).concat(), "{colour:?}");
    }
}

#[test]
fn palettes_and_few_bits_work_for_heights_and_biomes() {
    let indexed = png(Indexed, BitDepth::Two, 3, &[0b0001_1000]);
    assert_eq!(heights(Cursor::new(&indexed), false).unwrap().bytes, [0, 255, 0x99]);
    let veiled = [0xbb, 0xbb, 0, 255, 255, 255, 0x99, 0x99, 255];
    assert_eq!(heights(Cursor::new(&indexed), true).unwrap().bytes, veiled);
    let moisture = climate(Cursor::new(&indexed), ImageKind::Moisture).unwrap();
    assert_eq!(moisture.bytes, [0xbb, 0, 255, 255, 0x99, 255]);
    assert_eq!(biomes(Cursor::new(&indexed), &greys()).unwrap().bytes, [0, 1, 3]);
    let one_bit = png(Grayscale, BitDepth::One, 2, &[0b0100_0000]);
    assert_eq!(heights(Cursor::new(&one_bit), true).unwrap().bytes, [0, 255]);
    assert_eq!(biomes(Cursor::new(&one_bit), &greys()).unwrap().bytes, [3, 1]);
}

#[test]
fn a_soft_edge_takes_the_nearer_side_and_no_third_biome() {
    let read = |pixels: &[[u8; 4]]| {
        let file = png(Rgba, BitDepth::Eight, pixels.len() as u32, &pixels.concat());
        biomes(Cursor::new(&file), &greys()).unwrap().bytes
    };
    let grey = |level| [level, level, level, 255];
    assert_eq!(read(&[255, 0xe8, 0xd0, 0xbd, 0xaa, 0x99].map(grey)), [1, 1, 1, 3, 3, 3]);
    assert_eq!(read(&[grey(0xbd), [250, 250, 250, 128], [250, 250, 250, 127]]), [2, 1, 0]);
}

#[test]
fn an_image_past_the_limit_or_cut_short_is_refused() {
    let wide = png(Grayscale, BitDepth::Eight, 8193, &[0; 8193]);
    let message = |file: &[u8]| heights(Cursor::new(&file), true).err().unwrap().to_string();
    // With no pixels left, only the header can have given the size away.
    assert_eq!(message(&wide[..40]), "over the limit of 8192 pixels a side");
    assert!(message(&wide[..12]).starts_with("cannot be read as a PNG"));
}
