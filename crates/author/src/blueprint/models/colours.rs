//! Gives the voxels of a `.vox` file their blocks.

use super::legend::{Blocks, Entry};
use super::{OwnedModel, stem};
use crate::blueprint::sheet::Sheet;
use crate::blueprint::vox::VoxGrid;
use crate::input::{Problem, Value, folded};
use terrella::blueprint::VoxelKind;
use terrella::{BlockId, BlockShape};

/// The stem of the table's file, and its columns. The last may be left out.
pub(in crate::blueprint) const STEM: &str = "voxels";
pub(in crate::blueprint) const COLUMNS: [&str; 3] = ["colour", "block", "model"];

/// The voxels that a row of the table is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Paint {
    Colour([u8; 3]),
    /// As MagicaVoxel numbers its palette.
    Index(u8),
    /// The empty space that has voxels both above and below it.
    Enclosed,
}

struct Rule {
    paint: Paint,
    /// The folded stem of the one model that it holds for, or else nothing.
    model: String,
    entry: Entry,
}

/// The rules that go before the nearest colour.
#[derive(Default)]
pub(in crate::blueprint) struct Colours(Vec<Rule>);

fn paint(value: Value) -> Result<Paint, Problem> {
    match value.integer(1..=255) {
        _ if folded(value.text()) == "enclosed" => Ok(Paint::Enclosed),
        // Six digits are a colour without its `#`.
        Ok(index) if value.text().len() != 6 => Ok(Paint::Index(index as u8)),
        _ => value.colour().map(Paint::Colour).map_err(|_| {
            value.invalid("a colour such as #9cbba9, a palette index from 1 to 255, or `enclosed`")
        }),
    }
}

/// Of two blocks of one colour, a cube goes before the shapes that are cut from it.
fn nearest(colour: [u8; 3], blocks: &Blocks) -> BlockId {
    let rows = (0..).map_while(BlockId::new).zip(blocks.rows).skip(1);
    let distance = |other: [u8; 3]| {
        (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>()
    };
    let best =
        rows.min_by_key(|(id, row)| (distance(row.colour), blocks.shape(*id) != BlockShape::Cube));
    best.map_or(BlockId::AIR, |(id, _)| id)
}

impl Colours {
    pub fn read(sheet: &Sheet, blocks: &Blocks) -> Self {
        let rules = sheet.read(|row| {
            let model = row.optional("model", |file| {
                Ok(folded(&stem(file.text().replace('\\', "/").as_ref())))
            });
            let (paint, entry) =
                (row.get("colour", paint), row.get("block", |it| Entry::read(it, blocks)));
            Some(Rule { paint: paint?, model: model.unwrap_or_default(), entry: entry? })
        });
        Self(rules.into_iter().flatten().collect())
    }

    /// A rule for one model goes before one for all, and one by index before one by colour.
    fn rule(&self, model: &str, paints: &[Paint]) -> Option<Entry> {
        let mut wanted = [model, ""]
            .into_iter()
            .flat_map(|model| paints.iter().map(move |&paint| (model, paint)));
        let found = wanted.find_map(|wanted| {
            self.0.iter().find(|rule| (rule.model.as_str(), rule.paint) == wanted)
        });
        found.map(|rule| rule.entry.clone())
    }

    pub(super) fn model(
        &self,
        name: String,
        grid: &VoxGrid,
        blocks: &Blocks,
    ) -> Result<OwnedModel, Problem> {
        let (own, [width, _, depth]) = (folded(&name), grid.size());
        // The lowest and the highest voxel of each column.
        let mut spans = vec![None::<[usize; 2]>; width * depth];
        for (at, _) in grid.indices().iter().enumerate().filter(|(_, index)| **index != 0) {
            spans[at % (width * depth)].get_or_insert([at; 2])[1] = at;
        }
        let meaning = |slot: usize| match u8::try_from(slot) {
            Ok(0) => Entry::empty(VoxelKind::Keep),
            Ok(index) => {
                let colour = grid.colours()[slot];
                let ruled = self.rule(&own, &[Paint::Index(index), Paint::Colour(colour)]);
                ruled.unwrap_or_else(|| Entry::block(nearest(colour, blocks), blocks))
            }
            Err(_) => self.rule(&own, &[Paint::Enclosed]).unwrap_or(Entry::empty(VoxelKind::Block)),
        };
        let (mut legend, mut symbols, mut voxels) = (Vec::<Entry>::new(), [None; 257], Vec::new());
        for (at, &index) in grid.indices().iter().enumerate() {
            let is_enclosed =
                spans[at % (width * depth)].is_some_and(|[low, high]| low < at && at < high);
            let slot = if index == 0 && is_enclosed { 256 } else { index.into() };
            let symbol = *symbols[slot].get_or_insert_with(|| {
                let entry = meaning(slot);
                let known =
                    legend.iter().position(|other| Entry { symbol: 0, ..other.clone() } == entry);
                known.unwrap_or_else(|| {
                    legend.push(Entry { symbol: legend.len() as u8, ..entry });
                    legend.len() - 1
                })
            });
            voxels.push(symbol as u8);
        }
        if legend.len() > 255 {
            return Err(Problem::OverLimit { limit: 255, what: "kinds of voxel in a model" });
        }
        Ok(OwnedModel { name, size: grid.size().map(|side| side as u8), legend, voxels })
    }
}
