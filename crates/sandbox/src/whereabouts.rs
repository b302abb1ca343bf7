//! The name of the place that the player is in.

use anyhow::Result;
use terrella::terrain::{Cache, Generator, NaturalKind};
use terrella::{BlockPos, World, blueprint::Blueprint};

/// A name stays so long after the player has left, so that it does not flicker along a border.
const LINGER_SECONDS: f32 = 2.0;

pub struct Whereabouts {
    /// The world's own generator does not tell of rivers, ranges and seas.
    generator: Generator<'static>,
    pos: Option<BlockPos>,
    here: Option<Title>,
    /// What shows, and the seconds that it has left.
    shown: Option<(Title, f32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    pub name: String,
    pub kind: String,
}

impl Whereabouts {
    pub fn new(world: &World<'_>, terrain: Blueprint<'static>) -> Result<Self> {
        let workspace = vec![0; Generator::workspace_words(&terrain, Cache::Large)].leak();
        let generator = Generator::new(world.seed(), terrain, workspace)?;
        Ok(Self { generator, pos: None, here: None, shown: None })
    }

    pub fn update(&mut self, world: &World<'_>, pos: Option<BlockPos>, seconds: f32) {
        let pos = pos.filter(|pos| world.is_resident(pos.chunk()));
        if std::mem::replace(&mut self.pos, pos) != pos {
            self.here = pos.and_then(|pos| self.title_at(world, pos));
        }
        let fading = self.shown.take().map(|(title, left)| (title, left - seconds));
        let here = self.here.clone().map(|title| (title, LINGER_SECONDS));
        self.shown = here.or(fading.filter(|&(_, left)| left > 0.0));
    }

    /// What was built comes before the land around it.
    fn title_at(&mut self, world: &World<'_>, pos: BlockPos) -> Option<Title> {
        if let Some(place) = world.place_at(pos) {
            let kind = place.kind_name(&world.terrain_blueprint()).replace('_', " ");
            return Some(Title { name: world.place_name(&place).to_string(), kind });
        }
        let natural = |kind| self.generator.natural_place_at(kind, pos.column());
        let place = NaturalKind::ALL.into_iter().find_map(natural)?;
        let name = place.name(&self.generator.namer()).to_string();
        Some(Title { name, kind: ["river", "mountains", "sea"][place.kind as usize].to_owned() })
    }

    /// The title to show, and how strongly, from 0 to 1.
    pub fn shown(&self) -> Option<(&Title, f32)> {
        self.shown.as_ref().map(|(title, left)| (title, left.min(1.0)))
    }
}
