//! The objects and the tileset of a Tiled map, in its JSON.

use super::{
    sheet::Picture,
    tile_ids::{ROLE, TILESET_NAME, TileIds},
    tileset::{COLUMNS, SIDES, Tile},
};
use crate::{error::Result, map::grid::Grid, places, search, world::World};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use terrella::{ColumnPos, terrain::Target};

/// No column of a landmark lies farther from its centre.
const LANDMARK_BLOCKS: u32 = 8;

/// A point for each place, landmark and pin that lies on the map.
pub fn objects(
    world: &World,
    grid: Grid,
    [across, down]: [usize; 2],
    landmarks: Vec<ColumnPos>,
) -> Result<Vec<Value>> {
    let (listed, mut places) = (places::list(world, grid.area)?, BTreeSet::new());
    for place in &listed {
        places.insert((
            place.kind.as_str(),
            place.name.as_str(),
            ColumnPos::new(place.x, place.z)?,
        ));
    }
    world.with_generator(|generator| {
        for near in landmarks {
            let centre = search::nearest(generator, Target::Landmark, near, LANDMARK_BLOCKS);
            places.extend(centre.map(|centre| ("landmark", "landmark", centre)));
        }
    });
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
pub fn tileset(
    world: &World,
    ids: &TileIds,
    first_gid: u32,
    [across, down]: [usize; 2],
    picture: &Picture,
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
