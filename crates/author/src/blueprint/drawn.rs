//! The rivers and roads that `blueprint.toml` draws as lines of points.

use super::document::Document;
use super::plan::{DrawnLine, LineKind};
use super::{controls::coordinate, edition::Edition};
use crate::input::Problem;

pub(super) const SECTIONS: [&str; 2] = ["river", "road"];
pub(super) const KEYS: &[&str] = &["points", "width"];
/// The least, the usual and the greatest width of each.
pub(super) const WIDTHS: [[u8; 3]; 2] = [[3, 5, 32], [3, 3, 8]];
/// The most blocks of all lines together.
pub(super) const MAX_BLOCKS: u64 = 200_000;

pub(super) fn read(document: &Document, edition: Edition) -> Vec<DrawnLine> {
    let (mut lines, mut blocks) = (Vec::new(), 0.0);
    for ((name, kind), widths) in
        SECTIONS.into_iter().zip([LineKind::River, LineKind::Road]).zip(WIDTHS)
    {
        let [least, usual_width, widest] = widths.map(i64::from);
        for section in
            document.sections(name, KEYS).iter().filter(|section| edition.allows(section))
        {
            section.require(&["points"]);
            let width =
                section.get("width", |value| value.integer(least..=widest)).unwrap_or(usual_width);
            let Some(points) = section.pairs("points", coordinate) else { continue };
            let line = DrawnLine { kind, points, width: width as u8 };
            blocks += line.length();
            if line.length() == 0.0 {
                let cause = format!("a {name} needs at least two different points");
                section.refuse("points", Problem::Refused(cause));
            } else if blocks > MAX_BLOCKS as f64 {
                let what = "blocks of drawn rivers and roads";
                section.refuse("points", Problem::OverLimit { limit: MAX_BLOCKS, what });
                return Vec::new();
            } else {
                lines.push(line);
            }
        }
    }
    lines
}
