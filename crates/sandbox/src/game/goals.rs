//! What a new survivor might do next.

use super::figures::way_to;
use super::{Game, Mode, Screen, clock, slots};
use std::f32::consts::TAU;
use terrella::physics::Point;
use terrella::terrain::{PlaceKind, Target};
use terrella::{BlockPos, ColumnPos};

const SHOWN_GOALS: usize = 3;
const DUNGEON_SEARCH_BLOCKS: u32 = 1024;
/// Within so many blocks, the player has found their bag.
const ARRIVED_BLOCKS: f32 = 2.0;

enum Test {
    Holds(&'static str),
    Plants,
    SeesSunrise,
    Loots,
}

/// The save has a bit for each, so a new one goes at the end.
const GOALS: [(&str, Test); 9] = [
    ("Fell a tree: hold the left button on its trunk", Test::Holds("log")),
    ("Craft planks, sticks and a pickaxe: press E", Test::Holds("pickaxe")),
    ("Plant seeds in soil with the right button", Test::Plants),
    ("Mine stone, and craft a stone sword", Test::Holds("stone_sword")),
    ("Hunt, and roast the meat in a furnace", Test::Holds("roast")),
    ("Last the night: fight, or wall yourself in", Test::SeesSunrise),
    ("Harvest wheat, and bake bread", Test::Holds("bread")),
    ("Smelt iron: its ore takes a stone pickaxe", Test::Holds("iron")),
    ("Loot a dungeon", Test::Loots),
];

#[derive(Default)]
pub struct Goals {
    /// A bit for each goal.
    pub reached: u16,
    pub has_planted: bool,
    /// Where the player has died, until they are back there.
    pub grave: Option<BlockPos>,
    /// The door of the nearest dungeon, once it has been looked for.
    dungeon: Option<Option<ColumnPos>>,
    /// Whether the player has been alive since before the sun set.
    is_lasting: bool,
    was_night: bool,
}

impl Goals {
    pub fn new(reached: u16) -> Self {
        Self { reached, ..Self::default() }
    }
}

impl Game {
    /// The goals that are left and that this world has the items for, with their bits.
    fn open_goals(&self) -> impl Iterator<Item = (u16, &'static str, &'static Test)> {
        let is_possible = |test: &Test| match test {
            Test::Holds(name) => self.world.blueprint().item_id(name).is_some(),
            Test::Plants => self.world.blueprint().item_id("seeds").is_some(),
            Test::Loots => self.goals.dungeon.flatten().is_some(),
            Test::SeesSunrise => true,
        };
        let goals = (0..).zip(&GOALS).map(|(bit, (text, test))| (1 << bit, *text, test));
        let is_surviving = self.mode() == Mode::Survival;
        goals.filter(move |(bit, _, test)| {
            is_surviving && self.goals.reached & bit == 0 && is_possible(test)
        })
    }

    fn passes(&self, test: &Test, is_night: bool) -> bool {
        match *test {
            Test::Holds(name) => self
                .world
                .blueprint()
                .item_id(name)
                .is_some_and(|it| slots::count(&self.survivor, it) > 0),
            Test::Plants => self.goals.has_planted,
            Test::SeesSunrise => self.goals.is_lasting && !is_night,
            Test::Loots => {
                let Some(Screen::Chest(pos)) = self.screen else { return false };
                let place = self.world.read(|world| world.place_at(pos));
                place.is_some_and(|place| matches!(place.kind, PlaceKind::Dungeon(_)))
            }
        }
    }

    pub(super) fn follow_goals(&mut self) {
        let (here, is_night) =
            (self.survivor.block().column(), self.world.read(clock::sky).is_night());
        if self.goals.dungeon.is_none() && self.mode() == Mode::Survival {
            let found = self
                .world
                .write(|world| world.locate(Target::Dungeon, here, DUNGEON_SEARCH_BLOCKS));
            self.goals.dungeon = Some(found.ok());
        }
        let passed = self.open_goals().find(|(_, _, test)| self.passes(test, is_night));
        if let Some((bit, text, _)) = passed {
            self.goals.reached |= bit;
            self.messages.tell(format!("Done: {}", text.split(':').next().unwrap_or(text)));
        }
        let goals = &mut self.goals;
        let is_dusk = !std::mem::replace(&mut goals.was_night, is_night) && is_night;
        goals.is_lasting = (goals.is_lasting || is_dusk) && self.survivor.is_alive();
        let is_near = |grave: &mut BlockPos| {
            way_to(self.survivor.feet(), Point::floor_centre(*grave)).length() < ARRIVED_BLOCKS
        };
        goals.grave.take_if(|grave| self.survivor.is_alive() && is_near(grave));
    }

    /// As "120 blocks ahead and left".
    fn directions_to(&self, place: ColumnPos) -> String {
        const WAYS: [&str; 8] = [
            "ahead",
            "ahead and right",
            "right",
            "behind and right",
            "behind",
            "behind and left",
            "left",
            "ahead and left",
        ];
        let way = way_to(self.survivor.feet(), Point::floor_centre(place.at(0))).with_y(0.0);
        let eighths = ((way.x.atan2(-way.z) - self.player.yaw) / TAU * 8.0).round().rem_euclid(8.0);
        format!("{:.0} blocks {}", way.length(), WAYS[eighths as usize])
    }

    /// The next few goals, and the ways to the dungeon and to a lost bag.
    pub fn goal_lines(&self) -> Vec<String> {
        let shown = self.open_goals().enumerate().filter_map(|(row, (_, text, test))| match test {
            Test::Loots => {
                Some(format!("{text}: {}", self.directions_to(self.goals.dungeon.flatten()?)))
            }
            _ => (row < SHOWN_GOALS).then(|| text.to_owned()),
        });
        let grave = self
            .goals
            .grave
            .map(|it| format!("Fetch your things: {}", self.directions_to(it.column())));
        grave.into_iter().chain(shown).collect()
    }
}
