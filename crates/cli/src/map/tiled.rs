//! A map for the Tiled editor, in its JSON format.

use super::{
    grid::Grid,
    own_tileset::{self, MAX_TILE_PIXELS, Match, OwnTileset},
    palette::Palette,
    sweep::{Row, sweep},
    tile_art::{self, DESIGN_PIXELS},
    tile_ids::{ROLE, TILESET_NAME, TileIds},
    tile_layers::{self, COLLISION, Grounds, LAYERS},
    tileset::{COLUMNS, SIDES, Tile},
    tileset_file::TilesetFile,
};
use crate::{output, world::World};
use anyhow::Result;
use serde_json::{Value, json};
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    io::Write,
    path::{self, Path, PathBuf},
};
use terrella::{ColumnPos, Feature, hash::Key, terrain::Target};

/// No column of a landmark lies farther from its centre.
const LANDMARK_BLOCKS: u32 = 8;
/// Of the hash that draws one of several equal tiles.
const SALT: u32 = u32::from_le_bytes(*b"tile");

#[derive(clap::Args)]
#[command(next_help_heading = "Tiled")]
pub struct TiledArgs {
    /// Your own tileset, .tsx or .tsj, whose tiles' classes and terrains name what they show
    #[arg(long, value_name = "FILE")]
    pub tileset: Option<PathBuf>,
    /// The pixels along a side of Terrella's tiles [default: 16]
    #[arg(long, value_name = "N", conflicts_with = "tileset", allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(4..=MAX_TILE_PIXELS as i64))]
    pub tile_size: Option<u16>,
}

/// What a row of the map adds to the file.
#[derive(Default)]
struct TileRow {
    lines: [String; LAYERS.len()],
    landmarks: Vec<ColumnPos>,
    /// Those that come from Terrella's tileset.
    drawn: HashSet<Tile>,
}

/// Writes the map that is to lie at `path`, and its tileset beside that, sparing the `inputs`.
pub fn write(
    world: &World,
    grid: Grid,
    args: &TiledArgs,
    (path, inputs): (&Path, &[PathBuf]),
    out: &mut dyn Write,
) -> Result<()> {
    let own = args.tileset.as_deref().map(OwnTileset::read).transpose()?;
    let inputs = Vec::from_iter(inputs.iter().cloned().chain(own.as_ref().map(OwnTileset::image)));
    let side = args.tile_size.map_or(DESIGN_PIXELS, usize::from);
    let tile_size = own.as_ref().map_or([side; 2], OwnTileset::tile_size);
    let ids = TileIds::for_map(world, path);
    let first_gid = if own.is_some() { own_tileset::MAX_TILES + 1 } else { 1 };
    let gids = HashMap::from_iter(ids.tiles().map(|(id, tile)| (tile, first_gid + id as u32)));
    let matches = own.as_ref().map(|own| own.matches(world, ids.tiles().map(|(_, tile)| tile)));

    let grounds = Grounds::of(world);
    let render = |row: Row| {
        tile_row(row, grid, &grounds, &gids, matches.as_ref(), Key::new(world.seed, SALT))
    };
    let mut spools = LAYERS.iter().map(|_| output::spool()).collect::<Result<Vec<_>>>()?;
    let (mut landmarks, mut drawn) = (Vec::new(), BTreeSet::new());
    sweep(world, Grid { has_walkers: true, ..grid }, 1, render, |row| {
        landmarks.extend(row.landmarks);
        drawn.extend(row.drawn.into_iter().map(|tile| tile.type_name(world)));
        Ok(spools.iter_mut().zip(row.lines).try_for_each(|(to, line)| writeln!(to, "{line}"))?)
    })?;
    let objects = objects(world, grid, tile_size, landmarks)?;

    let (mut tilesets, mut picture) = (Vec::new(), None);
    if let Some(own) = &own {
        tilesets.push(json!({"firstgid": 1, "source": relative(&own.path, path)?}));
    }
    if !drawn.is_empty() {
        let pixels = tile_art::pixels(&Palette::of(world), &ids.slots, tile_size);
        let file = picture.insert(TilesetFile::beside(path, &ids, tile_size, pixels, &inputs)?);
        tilesets.push(describe_tileset(world, &ids, first_gid, tile_size, file));
    }
    let map = json!({
        "type": "map", "version": "1.8", "tiledversion": "1.8.0",
        "orientation": "orthogonal", "renderorder": "right-down",
        "infinite": false, "width": grid.width, "height": grid.rows,
        "tilewidth": tile_size[0], "tileheight": tile_size[1],
        "nextlayerid": LAYERS.len() + 2, "nextobjectid": objects.len() + 1,
        "properties": [
            {"name": "origin_x", "type": "int", "value": grid.area.first.x()},
            {"name": "origin_z", "type": "int", "value": grid.area.first.z()},
            {"name": "seed", "type": "string", "value": world.seed.to_string()},
        ],
        "tilesets": tilesets,
    });
    open_with_list(&map, "layers", out)?;
    for ((id, name), spool) in (1..).zip(LAYERS).zip(spools) {
        let layer = json!({
            "type": "tilelayer", "id": id, "name": name, "x": 0, "y": 0,
            "width": grid.width, "height": grid.rows, "opacity": 1, "visible": name != COLLISION,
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
    if let Some(own) = own.filter(|_| !drawn.is_empty()) {
        output::note(format_args!(
            "note: {} has no class or terrain named {}; Terrella's tiles stand in for those",
            own.path.display(),
            Vec::from_iter(drawn).join(", ")
        ));
    }
    picture.map_or(Ok(()), TilesetFile::finish)
}

fn tile_row(
    row: Row,
    grid: Grid,
    grounds: &Grounds,
    gids: &HashMap<Tile, u32>,
    matches: Option<&own_tileset::Matches>,
    key: Key,
) -> TileRow {
    let mut made = TileRow::default();
    for (index, sample) in row.iter() {
        let (at, stack) = (grid.column(index, row.number), tile_layers::stack(row, index, grounds));
        let mut gid = |tile: Tile| match matches
            .map(|own| own.find(tile, stack.biome, key.hash2(at.x(), at.z())))
        {
            Some(Match::Id(id)) => 1 + id,
            Some(Match::LeftOut) => 0,
            Some(Match::Lacking) | None => {
                made.drawn.insert(tile);
                gids.get(&tile).copied().unwrap_or(0)
            }
        };
        for (line, tile) in made.lines.iter_mut().zip(stack.tiles) {
            line.push_str(if (index, row.number) == (0, 0) { "" } else { "," });
            line.push_str(itoa::Buffer::new().format(tile.map_or(0, &mut gid)));
        }
        made.landmarks.extend((sample.feature == Some(Feature::Landmark)).then_some(at));
    }
    made
}

/// The way to a file from the folder of a map, as Tiled writes it.
fn relative(file: &Path, map: &Path) -> Result<String> {
    let folder = path::absolute(map)?.with_file_name(".").canonicalize()?;
    let file = file.canonicalize()?;
    let way = pathdiff::diff_paths(&file, folder).unwrap_or(file);
    Ok(way.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"))
}

/// Writes an object up to the inside of one more entry, a list that is too long to build in memory.
fn open_with_list(object: &Value, key: &str, out: &mut dyn Write) -> Result<()> {
    let text = object.to_string();
    Ok(writeln!(out, "{},\"{key}\":[", &text[..text.len() - 1])?)
}

/// A point for each place, landmark and pin that lies on the map.
fn objects(
    world: &World,
    grid: Grid,
    [across, down]: [usize; 2],
    landmarks: Vec<ColumnPos>,
) -> Result<Vec<Value>> {
    let (listed, mut places) = (crate::places::list(world, grid.area)?, BTreeSet::new());
    for place in &listed {
        places.insert((
            place.kind.as_str(),
            place.name.as_str(),
            ColumnPos::new(place.x, place.z)?,
        ));
    }
    world.with_generator(|generator| {
        for near in landmarks {
            let centre = crate::search::nearest(generator, Target::Landmark, near, LANDMARK_BLOCKS);
            places.extend(centre.map(|centre| ("landmark", "landmark", centre)));
        }
    })?;
    for pin in world.blueprint.pins().iter() {
        places.insert(("pin", pin.name, ColumnPos::new(pin.x, pin.z)?));
    }
    places.retain(|(_, _, at)| grid.area.contains(*at));
    let pixel = |at: i32, first: i32, side: usize| (at - first) as usize * side + side / 2;
    let objects = (1..).zip(places).map(|(id, (kind, name, at))| {
        json!({
            "id": id, "name": name, "type": kind, "point": true, "visible": true, "rotation": 0,
            "x": pixel(at.x(), grid.area.first.x(), across),
            "y": pixel(at.z(), grid.area.first.z(), down),
            "width": 0, "height": 0,
        })
    });
    Ok(objects.collect())
}

/// Wang sets let Tiled's terrain brush go on painting the transitions.
fn describe_tileset(
    world: &World,
    ids: &TileIds,
    first_gid: u32,
    [across, down]: [usize; 2],
    picture: &TilesetFile,
) -> Value {
    let typed = ids.tiles().map(|(id, tile)| {
        let role = json!({"name": ROLE, "type": "string", "value": tile.role(world)});
        json!({"id": id, "type": tile.type_name(world), "properties": [role]})
    });
    let mut sets: Vec<(&str, &str, Vec<Value>)> = Vec::new();
    for (id, tile) in ids.tiles() {
        let (kind, mask) = match tile {
            Tile::Transition(_, mask @ 1..) => ("mixed", mask),
            Tile::Fringe(_, mask) => ("corner", mask & !SIDES),
            Tile::Cliff(mask) => ("edge", mask & SIDES),
            _ => continue,
        };
        let name = tile.type_name(world);
        let member =
            json!({"tileid": id, "wangid": Vec::from_iter((0..8).map(|bit| mask >> bit & 1))});
        match sets.iter_mut().find(|set| (set.0, set.1) == (name, kind)) {
            Some((.., members)) => members.push(member),
            None => sets.push((name, kind, vec![member])),
        }
    }
    let wang_sets = sets.into_iter().map(|(name, kind, members)| {
        json!({
            "name": name, "type": kind, "tile": -1, "wangtiles": members,
            "colors": [{"name": name, "color": "#ff0000", "probability": 1, "tile": -1}],
        })
    });
    let [width, height] = picture.size;
    json!({
        "firstgid": first_gid, "name": TILESET_NAME, "image": picture.name,
        "imagewidth": width, "imageheight": height,
        "tilewidth": across, "tileheight": down, "margin": 0, "spacing": 0,
        "columns": COLUMNS, "tilecount": COLUMNS * (height / down),
        "tiles": Vec::from_iter(typed), "wangsets": Vec::from_iter(wang_sets),
    })
}
