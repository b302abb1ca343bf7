//! A map with a character for each column.

use super::{
    band::Row,
    grid::{Grid, MARGIN},
    paint::Painter,
    palette::is_tree,
    sample::Sample,
    sweep::sweep,
};
use crate::{error::Result, job::Job, world::World};
use std::{collections::BTreeSet, io::Write};
use terrella::{
    Feature, Terrain,
    blueprint::{Blueprint, Shape},
};

/// Chooses a character for each sample, and says what it stands for.
struct Glyphs<'a> {
    blueprint: Blueprint<'a>,
    biomes: Vec<(char, &'a str)>,
    resources: Vec<(char, &'a str)>,
}

impl<'a> Glyphs<'a> {
    fn new(blueprint: Blueprint<'a>) -> Self {
        let mut biomes: Vec<(char, &str)> = Vec::new();
        for (row, biome) in blueprint.biomes().iter().enumerate() {
            let mut zones =
                blueprint.zones().iter().filter(|zone| zone.biome.index() == row).peekable();
            let is_water =
                zones.peek().is_some() && zones.all(|zone| zone.terrain != Terrain::Land);
            // The initial of a word of its name, the last word first; then any letter that is free.
            let initials = biome.name.rsplit(['_', ' ']).flat_map(|word| word.chars().next());
            let free = initials
                .chain(biome.name.chars())
                .map(|letter| letter.to_ascii_lowercase())
                .filter(char::is_ascii_lowercase)
                .chain(('a'..='z').chain('0'..='9'))
                .find(|letter| biomes.iter().all(|(taken, _)| taken != letter));
            biomes.push((free.filter(|_| !is_water).unwrap_or('.'), biome.name));
        }
        let resources = blueprint.resources().iter().map(|row| match row.shape {
            shape if is_tree(shape) => ('T', row.name),
            Shape::Spawn => ('&', row.name),
            _ => ('*', row.name),
        });
        Self { blueprint, biomes, resources: resources.collect() }
    }

    fn of(&self, sample: &Sample) -> (char, &'a str) {
        let Some(feature) = sample.feature.filter(|_| sample.built_top.is_none()) else {
            return match sample.terrain {
                _ if sample.built_top.is_some() => ('X', "edited"),
                Terrain::Land => self.biomes[sample.biome.index()],
                Terrain::Ocean => ('~', "ocean"),
                Terrain::Lake => ('-', "lake"),
                Terrain::River => ('=', "river"),
            };
        };
        let glyph = match feature {
            Feature::Resource(row) => return self.resources[usize::from(row)],
            Feature::Road => '#',
            Feature::Bridge => '%',
            Feature::Town => '+',
            Feature::House => 'H',
            Feature::Landmark => '^',
            Feature::Pin(_) => '@',
            _ => '&',
        };
        (glyph, self.blueprint.feature_name(feature))
    }
}

/// A character for each sample, in a terminal's colours if asked. It gives what each character that
/// it has used stands for.
pub fn write_text<'a>(
    world: &World<'a>,
    grid: Grid,
    in_colour: bool,
    job: &dyn Job,
    out: &mut dyn Write,
) -> Result<BTreeSet<(char, &'a str)>> {
    let painter = in_colour.then(|| Painter::new(world.blueprint, grid));
    let glyphs = Glyphs::new(world.blueprint);
    let render = |row: Row| {
        let marks: Vec<_> = row.iter().map(|(_, sample)| glyphs.of(sample)).collect();
        let line = match &painter {
            None => marks.iter().map(|(glyph, _)| glyph).collect::<String>() + "\n",
            Some(painter) => {
                marks.iter().zip(painter.row(row)).map(coloured).collect::<String>() + "\x1b[0m\n"
            }
        };
        (line, marks.into_iter().collect::<BTreeSet<_>>())
    };
    let mut legend = BTreeSet::new();
    sweep(world, grid, if in_colour { MARGIN } else { 0 }, job, render, |(line, marks)| {
        legend.extend(marks);
        Ok(out.write_all(line.as_bytes())?)
    })?;
    Ok(legend)
}

fn coloured((&(glyph, _), ground): (&(char, &str), [u8; 3])) -> String {
    // Letters and waves stay faint, so that features stand out.
    let is_feature = !matches!(glyph, 'a'..='z' | '0'..='9' | '.' | '~' | '-' | '=');
    let ink = ground.map(|level| if is_feature { level / 4 } else { level - level / 5 });
    let ([red, green, blue], [ink_red, ink_green, ink_blue]) = (ground, ink);
    format!("\x1b[48;2;{red};{green};{blue};38;2;{ink_red};{ink_green};{ink_blue}m{glyph}")
}
