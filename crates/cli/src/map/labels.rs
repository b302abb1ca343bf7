//! `map --labels`.

use crate::output;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use terrella_export::{
    World,
    map::{Font, Grid, Labels, LeftOut},
};

const MAX_FONT_MIB: u64 = 256;
const MOST_LETTERS_LISTED: usize = 8;

#[derive(clap::Args)]
#[command(next_help_heading = "Labels")]
pub struct LabelArgs {
    /// Write the names of towns, rivers, ranges, seas and other places on a PNG map
    #[arg(long, conflicts_with = "layer")]
    pub labels: bool,
    /// A font to try before the built-in one, which has no Chinese, Japanese, Korean or Indian letters
    #[arg(long, value_name = "FILE", requires = "labels")]
    pub font: Vec<PathBuf>,
}

impl LabelArgs {
    pub fn place(&self, world: &World, grid: Grid) -> Result<Labels> {
        let named = |path: &PathBuf| {
            read_font(path).with_context(|| format!("cannot read the font {}", path.display()))
        };
        let fonts = self.font.iter().map(named).collect::<Result<Vec<_>>>()?;
        let (labels, LeftOut { names, letters, .. }) = Labels::new(world, grid, &fonts);
        if let Some(example) = names.first() {
            let listed = letters.iter().take(MOST_LETTERS_LISTED);
            let listed = listed.map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)));
            output::note(format_args!(
                "warning: {} of the labels, such as \"{example}\", are left out, since no font has {}{}; \
                 name one that does with --font",
                names.len(),
                Vec::from_iter(listed).join(", "),
                if letters.len() > MOST_LETTERS_LISTED { " and more" } else { "" },
            ));
        }
        Ok(labels)
    }
}

fn read_font(path: &Path) -> Result<Font> {
    Font::new(super::read_at_most(path, MAX_FONT_MIB)?)
        .context("it is not a TrueType or OpenType font with outlines (.ttf, .otf or .ttc)")
}
