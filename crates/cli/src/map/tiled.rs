//! A map for the Tiled editor, in its JSON format.

use super::{
    grid::Grid,
    palette::Palette,
    sample::Sample,
    sweep::{Row, sweep},
    tileset::{self, AROUND, Surface, TILE_PIXELS, Tile},
    tileset_file::TilesetFile,
};
use crate::{output, world::World};
use anyhow::Result;
use serde_json::{Value, json};
use std::{
    collections::{BTreeSet, HashMap},
    io::Write,
    path::{Path, PathBuf},
};
use terrella::{ColumnPos, Feature, Terrain, blueprint::Blueprint, terrain::Target};

const LAYERS: [&str; 4] = ["ground", "water", "roads", "features"];
/// No column of a town lies farther from its centre.
const TOWN_REACH_BLOCKS: u32 = 72;

/// Writes the map that is to lie at `path`, and its tileset beside that, sparing the `inputs`.
pub fn write(
    world: &World,
    grid: Grid,
    path: &Path,
    inputs: &[PathBuf],
    out: &mut dyn Write,
) -> Result<()> {
    let palette = Palette::new(world.blueprint);
    let tiles = tileset::tiles(&palette);
    let types = Vec::from_iter(tiles.iter().map(|&tile| type_name(world.blueprint, tile)));
    let (size, pixels) = (tileset::size_pixels(&tiles), tileset::pixels(&palette, &tiles));
    let picture = TilesetFile::beside(path, &types, size, &pixels, inputs)?;
    let ids: HashMap<Tile, usize> = tiles.iter().copied().zip(1..).collect();

    let render = |row: Row| {
        let mut lines = LAYERS.map(|_| String::new());
        let mut sites = Vec::new();
        for (index, sample) in row.iter() {
            for (line, tile) in lines.iter_mut().zip(stack(row, index)) {
                line.push_str(if (index, row.number) == (0, 0) { "" } else { "," });
                line.push_str(itoa::Buffer::new().format(tile.map_or(0, |tile| ids[&tile])));
            }
            if let Some(feature @ (Feature::Town | Feature::Landmark)) = sample.feature {
                sites.push((feature, grid.column(index, row.number)));
            }
        }
        (lines, sites)
    };
    let mut spools = LAYERS.iter().map(|_| output::spool()).collect::<Result<Vec<_>>>()?;
    // One column of each town and landmark in every 4 x 4 is enough to find its centre from.
    let mut sites = HashMap::new();
    sweep(world, grid, 1, render, |(lines, found)| {
        sites.extend(found.into_iter().map(|(kind, at)| ((kind, at.x() >> 2, at.z() >> 2), at)));
        Ok(spools.iter_mut().zip(lines).try_for_each(|(spool, line)| writeln!(spool, "{line}"))?)
    })?;
    let objects = objects(world, grid, sites.into_iter().map(|((kind, ..), at)| (kind, at)))?;

    let map = json!({
        "type": "map", "version": "1.8", "tiledversion": "1.8.0",
        "orientation": "orthogonal", "renderorder": "right-down",
        "infinite": false, "width": grid.width, "height": grid.rows,
        "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
        "nextlayerid": LAYERS.len() + 2, "nextobjectid": objects.len() + 1,
        "properties": [
            {"name": "origin_x", "type": "int", "value": grid.area.first.x()},
            {"name": "origin_z", "type": "int", "value": grid.area.first.z()},
            {"name": "seed", "type": "string", "value": world.seed.to_string()},
        ],
        "tilesets": [describe_tileset(&tiles, &types, &picture)],
    });
    open_with_list(&map, "layers", out)?;
    for ((id, name), spool) in (1..).zip(LAYERS).zip(spools) {
        let layer = json!({
            "type": "tilelayer", "id": id, "name": name, "x": 0, "y": 0,
            "width": grid.width, "height": grid.rows, "opacity": 1, "visible": true,
        });
        open_with_list(&layer, "data", out)?;
        output::unspool(spool, out)?;
        writeln!(out, "]}},")?;
    }
    let places = json!({
        "type": "objectgroup", "id": LAYERS.len() + 1, "name": "places", "x": 0, "y": 0,
        "draworder": "topdown", "opacity": 1, "visible": true, "objects": objects,
    });
    writeln!(out, "{places}]}}")?;
    out.flush()?;
    picture.finish()
}

/// Writes an object up to the inside of one more entry, a list that is too long to build in memory.
fn open_with_list(object: &Value, key: &str, out: &mut dyn Write) -> Result<()> {
    let text = object.to_string();
    Ok(writeln!(out, "{},\"{key}\":[", &text[..text.len() - 1])?)
}

/// A column's tile in each layer.
fn stack(row: Row, index: i32) -> [Option<Tile>; LAYERS.len()] {
    let sample = row.at(index, 0);
    let around = AROUND.map(|(east, down)| row.at(index + east, down));
    let transition = |surface, continues: fn(&Sample) -> bool| {
        let mask = (0..)
            .zip(around)
            .fold(0, |mask, (bit, other)| mask | u8::from(continues(other)) << bit);
        Tile::Transition(surface, tileset::canonical(mask))
    };
    let is_wet = |sample: &Sample| sample.terrain != Terrain::Land;
    let is_paved = |sample: &Sample| {
        use Feature::*;
        matches!(sample.feature, Some(Road | Bridge | Town | House))
    };
    // What shows beyond the water's rim is the land beside it.
    let bank =
        around.iter().step_by(2).chain(&around).find(|other| is_wet(sample) && !is_wet(other));
    let road =
        if sample.feature == Some(Feature::Bridge) { Surface::Bridge } else { Surface::Road };
    let feature = match sample.feature {
        _ if sample.built_top.is_some() => Some(Tile::Edited),
        Some(Feature::House) => {
            Some(transition(Surface::Roof, |other| other.feature == Some(Feature::House)))
        }
        Some(Feature::Pin(_)) => Some(Tile::Object(Feature::Pin(0))),
        Some(feature @ (Feature::Landmark | Feature::Resource(_))) => Some(Tile::Object(feature)),
        _ => None,
    };
    [
        Some(Tile::Ground(bank.unwrap_or(&sample).biome)),
        is_wet(sample).then(|| transition(Surface::Water(sample.terrain), is_wet)),
        is_paved(sample).then(|| transition(road, is_paved)),
        feature,
    ]
}

/// A point for each pin, town and landmark whose centre lies on the map.
fn objects(
    world: &World,
    grid: Grid,
    sites: impl Iterator<Item = (Feature, ColumnPos)>,
) -> Result<Vec<Value>> {
    let mut places = BTreeSet::new();
    world.with_generator(|generator| {
        for (feature, near) in sites {
            let target = if feature == Feature::Town { Target::Town } else { Target::Landmark };
            let name = world.blueprint.feature_name(feature);
            let centre = crate::search::nearest(generator, target, near, TOWN_REACH_BLOCKS);
            places.extend(centre.map(|centre| (name, name, centre)));
        }
    })?;
    for pin in world.blueprint.pins().iter() {
        places.insert(("pin", pin.name, ColumnPos::new(pin.x, pin.z)?));
    }
    places.retain(|(_, _, at)| grid.area.contains(*at));
    let pixel = |at: i32, first: i32| (at - first) as usize * TILE_PIXELS + TILE_PIXELS / 2;
    let objects = (1..).zip(places).map(|(id, (kind, name, at))| {
        json!({
            "id": id, "name": name, "type": kind, "point": true, "visible": true, "rotation": 0,
            "x": pixel(at.x(), grid.area.first.x()), "y": pixel(at.z(), grid.area.first.z()),
            "width": 0, "height": 0,
        })
    });
    Ok(objects.collect())
}

/// A tile's type is the name of what it shows.
fn type_name<'a>(blueprint: Blueprint<'a>, tile: Tile) -> &'a str {
    match tile {
        Tile::Ground(biome) => blueprint.biome(biome).map_or("", |biome| biome.name),
        Tile::Transition(surface, _) => surface.name(),
        Tile::Object(Feature::Pin(_)) => "pin",
        Tile::Object(feature) => blueprint.feature_name(feature),
        Tile::Edited => "edited",
    }
}

/// Wang sets let Tiled's terrain brush go on painting the transitions.
fn describe_tileset(tiles: &[Tile], types: &[&str], picture: &TilesetFile) -> Value {
    let typed = types.iter().enumerate().map(|(id, name)| json!({"id": id, "type": name}));
    let wang_sets = Surface::ALL.map(|surface| {
        let members = tiles.iter().enumerate().filter_map(|(id, tile)| match *tile {
            Tile::Transition(own, mask) if own == surface && mask != 0 => Some(
                json!({"tileid": id, "wangid": Vec::from_iter((0..8).map(|bit| mask >> bit & 1))}),
            ),
            _ => None,
        });
        json!({
            "name": surface.name(), "type": "mixed", "tile": -1,
            "colors": [{"name": surface.name(), "color": "#ff0000", "probability": 1, "tile": -1}],
            "wangtiles": Vec::from_iter(members),
        })
    });
    let [width, height] = picture.size;
    json!({
        "firstgid": 1, "name": "terrella", "image": picture.name,
        "imagewidth": width, "imageheight": height,
        "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS, "margin": 0, "spacing": 0,
        "columns": tileset::COLUMNS, "tilecount": tileset::COLUMNS * (height / TILE_PIXELS),
        "tiles": Vec::from_iter(typed), "wangsets": wang_sets,
    })
}
