//! Lines of text, and the panels and bars that go with them.

use macroquad::prelude::*;

pub const PANEL: Color = Color::new(0.05, 0.06, 0.08, 0.7);
pub const LINE_PIXELS: f32 = 15.0;
const FONT_PIXELS: u16 = 16;

pub fn text(line: &str, x: f32, baseline: f32) {
    draw_text(line, x.round() + 1.0, baseline.round() + 1.0, FONT_PIXELS.into(), BLACK);
    draw_text(line, x.round(), baseline.round(), FONT_PIXELS.into(), WHITE);
}

pub fn width(line: &str) -> f32 {
    measure_text(line, None, FONT_PIXELS, 1.0).width
}

pub fn centred_text(line: &str, x: f32, baseline: f32) {
    text(line, x - width(line) / 2.0, baseline);
}

/// A large line in the middle of the window's width, with a small one under it.
pub fn heading(large: &str, small: &str, baseline: f32, strength: f32) {
    for (line, pixels, baseline) in
        [(large, 2 * FONT_PIXELS, baseline), (small, FONT_PIXELS, baseline + 18.0)]
    {
        let x = ((screen_width() - measure_text(line, None, pixels, 1.0).width) / 2.0).round();
        for (shift, colour) in [(f32::from(pixels / FONT_PIXELS), BLACK), (0.0, WHITE)] {
            draw_text(
                line,
                x + shift,
                baseline + shift,
                pixels.into(),
                colour.with_alpha(strength),
            );
        }
    }
}

/// `corner` gets the panel's size.
pub fn panel(lines: &[impl AsRef<str>], corner: impl Fn(Vec2) -> Vec2) {
    let Some(widest) = lines.iter().map(|line| width(line.as_ref())).reduce(f32::max) else {
        return;
    };
    let size = vec2(widest + 16.0, lines.len() as f32 * LINE_PIXELS + 10.0);
    let corner = corner(size);
    draw_rectangle(corner.x, corner.y, size.x, size.y, PANEL);
    for (row, line) in lines.iter().enumerate() {
        text(line.as_ref(), corner.x + 8.0, corner.y + (row + 1) as f32 * LINE_PIXELS);
    }
}

/// A bar that is full to a share from 0 to 1.
pub fn bar(rect: Rect, share: f32, colour: Color) {
    draw_rectangle(rect.x - 1.0, rect.y - 1.0, rect.w + 2.0, rect.h + 2.0, BLACK);
    draw_rectangle(rect.x, rect.y, (rect.w * share).ceil(), rect.h, colour);
}
