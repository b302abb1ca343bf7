//! Searches for places and for seeds.

use super::{Atlas, types::Point};
use crate::{Result, whole};
use serde::{Deserialize, Serialize};
use terrella::ColumnPos;
use terrella_export::Quiet;
use terrella_export::search;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What a search has found.
#[derive(Serialize, Tsify)]
pub struct Found {
    x: i32,
    z: i32,
    /// That of the town, dungeon or river, if that is what was searched for.
    #[tsify(optional)]
    name: Option<String>,
    /// In blocks.
    distance: u32,
}

/// The name of a goal, and how many blocks it may lie from the spawn point.
#[derive(Deserialize, Tsify)]
pub struct Wish {
    what: String,
    within: u32,
}

/// A seed that grants all wishes.
#[derive(Serialize, Tsify)]
pub struct SeedMatch {
    seed: String,
    spawn: Point,
    /// The blocks from there to each wish's goal.
    distances: Vec<u32>,
}

#[wasm_bindgen]
impl Atlas {
    /// Where a new player begins, or the origin if the world has no such place.
    pub fn spawn(&mut self) -> Result<Ts<Point>> {
        let spawn = self.with(|pages| search::spawn(pages.generator()));
        Ok(Point::from(spawn.unwrap_or_default()).into_ts()?)
    }

    /// The nearest of one of the world's goals, as `terrella locate` finds it.
    pub fn locate(
        &mut self,
        what: &str,
        near: Ts<Point>,
        within: Option<f64>,
    ) -> Result<Option<Ts<Found>>> {
        let Point { x, z } = near.to_rust()?;
        let near = ColumnPos::new(x, z)?;
        self.with(|pages| {
            let blueprint = pages.world().blueprint();
            let within = within.map(|blocks| whole("within", blocks)).transpose()?;
            let wish = search::Wish::new(blueprint, what, within)?;
            let Some(at) = wish.find(pages.generator(), near) else { return Ok(None) };
            let place = pages.column(at).place.filter(|(kind, _)| *kind == what);
            let (name, distance) = (place.map(|(_, name)| name), search::distance(near, at));
            let found = Found { x: at.x(), z: at.z(), name, distance: distance.round() as u32 };
            Ok(Some(found.into_ts()?))
        })
    }

    /// Those of `count` seeds from `first` on that grant all wishes under this world's blueprint, as
    /// `terrella find` lists them.
    #[wasm_bindgen(js_name = findSeeds)]
    pub fn find_seeds(
        &self,
        wishes: Vec<Ts<Wish>>,
        first: f64,
        count: f64,
    ) -> Result<Vec<Ts<SeedMatch>>> {
        let (first, count) = (whole::<i64>("first", first)?, whole::<u32>("count", count)?);
        let mut matches = Vec::new();
        self.with_world(|world| {
            let wishes = wishes.iter().map(|wish| {
                let Wish { what, within } = wish.to_rust()?;
                Ok(search::Wish::new(world.blueprint(), &what, Some(within))?)
            });
            let (wishes, seeds) =
                (wishes.collect::<Result<Vec<_>>>()?, first..first + i64::from(count));
            search::find_seeds(world.blueprint(), &wishes, seeds, usize::MAX, &Quiet, |found| {
                let (seed, spawn) = (found.seed.to_string(), found.spawn.into());
                matches.push(SeedMatch { seed, spawn, distances: found.distances });
                Ok(())
            })?;
            matches.iter().map(|found| Ok(found.into_ts()?)).collect()
        })
    }
}
