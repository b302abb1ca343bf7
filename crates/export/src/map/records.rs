//! CSV and JSON, with a record for each column.

use super::{band::Row, grid::Grid, sample::Sample, sweep::sweep};
use crate::{error::Result, job::Job, world::World};
use std::io::Write;
use terrella::{ColumnPos, Feature, Terrain, blueprint::Blueprint};
use terrella_author::input::csv_text;

const KEYS: [&str; 8] = ["x", "z", "height", "water", "terrain", "biome", "cell", "feature"];

/// How a format spells a record.
struct Syntax<'a> {
    blueprint: Blueprint<'a>,
    /// What comes before each value.
    before: [String; KEYS.len()],
    end: &'static str,
    empty: &'static str,
    quote: fn(&str) -> String,
    terrains: [String; 4],
    biomes: Vec<String>,
    resources: Vec<String>,
}

impl<'a> Syntax<'a> {
    fn new(
        blueprint: Blueprint<'a>,
        before: impl Fn(usize) -> String,
        [end, empty]: [&'static str; 2],
        quote: fn(&str) -> String,
    ) -> Self {
        Self {
            blueprint,
            before: std::array::from_fn(before),
            end,
            empty,
            quote,
            terrains: Terrain::ALL.map(|terrain| quote(terrain.name())),
            biomes: blueprint.biomes().iter().map(|biome| quote(biome.name)).collect(),
            resources: blueprint.resources().iter().map(|row| quote(row.name)).collect(),
        }
    }

    fn push(&self, at: ColumnPos, sample: &Sample, cell_id: Option<u64>, text: &mut String) {
        let [x, z, height, water, cell] = &mut [itoa::Buffer::new(); 5];
        let other_feature;
        let values = [
            x.format(at.x()),
            z.format(at.z()),
            height.format(sample.height()),
            sample.water().map_or(self.empty, |level| water.format(level)),
            &self.terrains[sample.terrain as usize],
            &self.biomes[sample.biome.index()],
            cell_id.map_or(self.empty, |id| cell.format(id)),
            match sample.feature {
                None => self.empty,
                Some(Feature::Resource(row)) => &self.resources[usize::from(row)],
                Some(feature) => {
                    other_feature = (self.quote)(self.blueprint.feature_name(feature));
                    &other_feature
                }
            },
        ];
        for (before, value) in self.before.iter().zip(values) {
            text.push_str(before);
            text.push_str(value);
        }
        text.push_str(self.end);
    }

    /// Writes every record, with `between` between them.
    fn write(
        &self,
        world: &World,
        grid: Grid,
        between: &str,
        job: &dyn Job,
        out: &mut dyn Write,
    ) -> Result<()> {
        let render = |row: Row| {
            let mut text = String::new();
            for (index, sample) in row.iter() {
                if (index, row.number) != (0, 0) {
                    text.push_str(between);
                }
                self.push(
                    grid.column(index, row.number),
                    sample,
                    row.notes(index, 0).cell,
                    &mut text,
                );
            }
            text
        };
        sweep(world, grid.without_lines(), 0, job, render, |text| {
            Ok(out.write_all(text.as_bytes())?)
        })
    }
}

/// A table with a row for each sample.
pub fn write_csv(world: &World, grid: Grid, job: &dyn Job, out: &mut dyn Write) -> Result<()> {
    let before = |key| if key == 0 { "" } else { "," }.to_owned();
    let syntax = Syntax::new(world.blueprint, before, ["\n", ""], |name| csv_text(name).into());
    writeln!(out, "{}", KEYS.join(","))?;
    syntax.write(world, grid, "", job, out)
}

/// An array with an object for each sample.
pub fn write_json(world: &World, grid: Grid, job: &dyn Job, out: &mut dyn Write) -> Result<()> {
    let before = |key: usize| format!("{}\"{}\":", if key == 0 { '{' } else { ',' }, KEYS[key]);
    let quote = |name: &str| serde_json::Value::from(name).to_string();
    writeln!(out, "[")?;
    Syntax::new(world.blueprint, before, ["}", "null"], quote)
        .write(world, grid, ",\n", job, out)?;
    Ok(writeln!(out, "\n]")?)
}
