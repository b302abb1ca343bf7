//! The interpreter of actions: the life of one medium, across power cuts and updates.

mod damage;
mod doors;
mod edits;
mod events;
mod features;
mod game;
mod inspect;
mod items;
mod light;
mod menu;
mod ticks;
mod viewers;

use crate::{
    Action, Choice, Release, Setup, Tally,
    media::FaultyMedium,
    model::{Atlas, BEYOND, Model, Site},
    records::Contents,
};
use game::Game;
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use terrella::{
    Blueprints, ColumnPos, Config, Dimension, DimensionId, LocalColumn, OpenError, Opening, Seed,
    StoreError,
};
use viewers::Seat;

/// A place that no player comes near.
const NOWHERE: ColumnPos = match ColumnPos::new(-555_555, 777_777) {
    Ok(place) => place,
    Err(_) => unreachable!(),
};

/// A medium, and what it is allowed to hold.
#[derive(Clone)]
pub struct Session {
    setup: Setup,
    medium: FaultyMedium,
    release: Release,
    /// The players, and the one who acts.
    seats: Vec<Seat>,
    active: usize,
    /// The slot that is being played, and its world.
    slot: u8,
    save: Save,
    /// The worlds in the other slots, with the records that they were left with.
    shelf: BTreeMap<u8, (Save, Contents)>,
    /// The commits begun since the last one that finished. A restart may find any one of them instead.
    attempts: Vec<Model>,
    /// The chunks that actions have aimed at since the last restart.
    recent: BTreeSet<Site>,
    /// What is to be done in the menu, and after how many bytes the power goes.
    errand: Option<(Choice, Option<u16>)>,
    tally: Tally,
}

/// What one slot is allowed to hold.
#[derive(Clone)]
struct Save {
    /// One for each dimension.
    atlases: Vec<Rc<Atlas>>,
    /// The last commit that is known to have finished, if any.
    durable: Option<Model>,
    /// Every column that an action has ever aimed at.
    touched: BTreeMap<Site, BTreeSet<LocalColumn>>,
    /// Those in which a block may have been changed.
    built: BTreeSet<(DimensionId, ColumnPos)>,
}

impl Save {
    fn new(atlases: Vec<Rc<Atlas>>) -> Self {
        Self { atlases, durable: None, touched: BTreeMap::new(), built: BTreeSet::new() }
    }

    fn seed(&self) -> Seed {
        self.atlases[0].seed()
    }
}

impl Session {
    /// A session that has not begun. It starts from the setup's save, or from a new medium.
    pub fn new(setup: Setup) -> Self {
        let mut session = Self {
            setup,
            medium: FaultyMedium::new(setup.hardware, setup.seed.0 as u64),
            release: setup.release,
            seats: vec![Seat::first(setup.config.radius)],
            active: 0,
            slot: 0,
            save: Save::new(vec![Rc::new(Atlas::new(setup.seed, setup.release.blueprint()))]),
            shelf: BTreeMap::new(),
            attempts: Vec::new(),
            recent: BTreeSet::new(),
            errand: None,
            tally: Tally::default(),
        };
        if let Some(image) = setup.image {
            session.adopt(image);
        }
        if let Some(blueprint) = setup.beyond {
            let (config, others) = (&inspect::INSPECTOR, &mut [Dimension::new(blueprint)]);
            let (memory, seed) = (&mut vec![0; config.words()], session.save.seed());
            let world = Opening::new(config, blueprint).dimensions(others).unsaved(memory, seed);
            let seed = world.unwrap().dimension(BEYOND).unwrap().seed();
            session.save.atlases.push(Rc::new(Atlas::new(seed, blueprint)));
        }
        session
    }

    /// The same session on a copy of its medium.
    #[must_use]
    pub fn fork(&self, seed: u64) -> Self {
        Self { medium: self.medium.fork(seed), ..self.clone() }
    }

    /// Its medium.
    pub fn medium(&self) -> &FaultyMedium {
        &self.medium
    }

    /// What has happened so far.
    pub fn tally(&self) -> Tally {
        let (mut tally, wear) = (self.tally.clone(), self.medium.wear());
        tally.add("bytes written", wear.written_bytes);
        tally
    }

    /// Switches on, carries out the actions and pulls the plug. After each restart, the save must
    /// be exactly the last finished commit or one that was interrupted.
    pub fn play(&mut self, actions: impl IntoIterator<Item = Action>) {
        let mut actions = actions.into_iter().peekable();
        while actions.peek().is_some() {
            self.run(|game| while actions.next().is_some_and(|action| game.act(action)) {});
        }
    }

    /// Plays without faults, in which everything must come to rest, and checks the whole save.
    pub fn calm_down(&mut self) {
        while !self.run(|game| game.calm_down()) {}
        self.inspect_everything();
    }

    /// One spell with the power on. It says whether the world opened.
    fn run(&mut self, play: impl FnOnce(&mut Game)) -> bool {
        let (config, release, seed) = (self.setup.config, self.release, self.save.seed());
        let (mut memory, mut medium) = (vec![0xA5A5_A5A5; config.words()], self.medium.clone());
        let (faults_at_start, is_new) = (medium.faults(), self.save.durable.is_none());
        if is_new && self.save.atlases[0].blueprint() != release.blueprint() {
            self.save.atlases[0] = Rc::new(Atlas::new(seed, release.blueprint()));
        }
        let others = &mut self.setup.beyond.map(Dimension::new);
        let opening = self.opening(&config).dimensions(others.as_mut_slice());
        let refusal = opening
            .open_or_create(&mut memory, seed, &mut medium)
            .map(|world| play(&mut Game::new(self, world, faults_at_start)))
            .err();
        let is_crowded_out = refusal == Some(StoreError::Full.into()) && is_new;
        match refusal {
            Some(OpenError::Store(_)) if self.medium.faults() > faults_at_start => {}
            Some(_) if is_crowded_out && !self.shelf.is_empty() => {
                self.tally.count("new worlds refused on a full medium");
                self.errand = self.shelf.keys().next().map(|&slot| (Choice::Play(slot), None));
            }
            Some(error) => panic!("the save does not open: {error}"),
            None => {}
        }
        self.tally.count(if self.medium.is_off() { Tally::POWER_CUTS } else { "other restarts" });
        self.medium.restart();
        self.find_commit();
        if self.release != release {
            self.check_largest_chunks_load();
        }
        self.visit_menu();
        refusal.is_none()
    }

    fn opening<'a: 'o, 'o>(&self, config: &'o Config) -> Opening<'a, 'o> {
        let blueprints =
            Blueprints { current: Some(self.release.blueprint()), known: self.release.known() };
        Opening::new(config, blueprints).slot(self.slot)
    }

    fn atlas(&self, dimension: DimensionId) -> &Rc<Atlas> {
        &self.save.atlases[dimension.index()]
    }

    fn touch_chunk(&mut self, site: Site) -> &mut BTreeSet<LocalColumn> {
        self.recent.insert(site);
        self.save.touched.entry(site).or_default()
    }

    fn touch(&mut self, dimension: DimensionId, column: ColumnPos) {
        self.touch_chunk((dimension, column.chunk())).insert(column.local());
    }

    /// Touches enough of a feature's columns to see its crown in every chunk.
    fn touch_crown(&mut self, dimension: DimensionId, root: ColumnPos) {
        let near = [(0, 0), (-2, -1), (2, 1), (-1, 2), (1, -2), (-2, 2), (2, -2), (2, 2), (-2, -2)];
        let columns = near.into_iter().flat_map(|(dx, dz)| root.offset(dx, dz));
        columns.for_each(|column| self.touch(dimension, column));
        crate::model::crown(root)
            .for_each(|column| _ = self.touch_chunk((dimension, column.chunk())));
    }
}
