//! Opening the save from outside the game, to see which commit it holds.

use super::{Save, Session};
use crate::{
    Release, Setup,
    media::FaultyMedium,
    model::{Atlas, DATA_IDS, INVENTORY, Model, Site},
    release::Glossary,
};
use std::{cmp::Reverse, collections::BTreeSet, rc::Rc};
use terrella::{
    BlockPos, Budget, ColumnPos, Config, Dimension, DimensionId, LocalColumn, Loss, OpenError,
    SaveError, World,
};

/// Other sizes than the game's, with room for any one chunk.
pub const INSPECTOR: Config = Config { edits: 5000, saved_chunks: 96, ..Config::new(0) };

impl Session {
    /// Opens or salvages a medium, and hands the world to `look`.
    pub(super) fn open<T>(
        &self,
        (medium, config): (&FaultyMedium, &Config),
        losses: Option<&mut Vec<Loss>>,
        look: impl FnOnce(&mut World) -> T,
    ) -> Result<T, OpenError> {
        let (memory, medium) = (&mut vec![0; config.words()], &mut medium.clone());
        let others = &mut self.setup.beyond.map(Dimension::new);
        let opening = self.opening(config).dimensions(others.as_mut_slice());
        let mut world = match losses {
            Some(losses) => opening.salvage(memory, medium, &mut |loss| losses.push(loss)),
            None => opening.open(memory, medium),
        }?;
        Ok(look(&mut world))
    }

    /// Loads one chunk, without generating it again.
    pub(super) fn visit(&self, world: &mut World, (id, chunk): Site) -> Result<(), SaveError> {
        let budget = &mut { Budget::UNLIMITED };
        world.set_generating(false);
        world.enter(id, chunk.corner()).unwrap();
        world.update(0, budget)?;
        self.atlas(id).supply(world);
        world.update(0, budget)
    }

    /// The first of `models` that the world equals in these chunks: in all their columns, or in
    /// those that were ever touched.
    pub(super) fn identify<'m>(
        &self,
        world: &mut World,
        mut models: Vec<&'m Model>,
        sites: impl IntoIterator<Item = Site>,
        is_thorough: bool,
    ) -> Result<&'m Model, String> {
        for (id, atlas) in (0..).map(DimensionId).zip(&self.save.atlases) {
            let view = world.dimension(id).unwrap();
            assert_eq!(view.seed(), atlas.seed());
            assert!(view.terrain_blueprint() == atlas.blueprint(), "the terrain has changed");
        }
        let (glossary, mut differences) = (Glossary::of(world), Vec::new());
        let mut note =
            |result: Result<(), String>| result.map_err(|text| differences.push(text)).is_ok();
        models.retain(|model| note(model.compare_records(world, &glossary)));
        for site @ (id, chunk) in sites {
            // The chunk is not in view yet, so its data comes straight from the save.
            world.enter(id, ColumnPos::ORIGIN).unwrap();
            for data in DATA_IDS.filter(|_| is_thorough) {
                let mut compare =
                    |model: &Model| model.lands[id.index()].compare_data(world, chunk, data);
                models.retain(|model| note(compare(model).unwrap()));
            }
            self.visit(world, site).map_err(|error| error.to_string())?;
            let touched = &self.save.touched[&site];
            let columns =
                || LocalColumn::all().filter(|_| is_thorough).chain(touched.iter().copied());
            let (world, atlas) = ((world.view(), &glossary), self.atlas(id));
            models.retain(|model| {
                note(model.lands[id.index()].compare_chunk(world, atlas, chunk, columns()))
            });
        }
        models.first().copied().ok_or_else(|| differences.join("\n"))
    }

    /// After a restart, finds out which commit the save holds, and goes on from that one.
    pub(super) fn find_commit(&mut self) {
        // Commits differ only in recent chunks. The older ones take turns at being checked.
        let turn = self.tally.get("actions") as usize % self.save.touched.len().max(1);
        let mut sites = std::mem::take(&mut self.recent);
        sites.extend(self.save.touched.keys().nth(turn));
        let models = self.attempts.iter().rev().chain(&self.save.durable).collect();
        let identify = |world: &mut World| self.identify(world, models, sites, false);
        let found = match self.open((&self.medium, &INSPECTOR), None, identify) {
            Ok(Ok(model)) => Some(model.clone()),
            Ok(Err(differences)) => panic!("after a restart the save is no commit:\n{differences}"),
            Err(OpenError::NoSave) if self.save.durable.is_none() => None,
            Err(error) => panic!("after a restart, {error}"),
        };
        found.iter().for_each(Model::assert_each_item_exists_once);
        if !self.attempts.is_empty() {
            let is_new = found != self.save.durable;
            self.tally.count(if is_new {
                "interrupted commits kept"
            } else {
                "interrupted commits undone"
            });
        }
        self.save.durable = found;
        self.attempts.clear();
    }

    /// The room that the game would find, if it were started now.
    pub(super) fn room_on_opening(&self) -> Option<u32> {
        let medium = self.medium.fork(0);
        medium.restart();
        self.open((&medium, &self.setup.config), None, |world| world.counters().room_bytes).unwrap()
    }

    /// After an update, the game's own configuration still loads the largest chunks that it accepted.
    pub(super) fn check_largest_chunks_load(&mut self) {
        // A kept save was made with more memory.
        if self.save.durable.is_none() || self.setup.image.is_some() {
            return;
        }
        let loaded = self.open((&self.medium, &self.setup.config), None, |world| {
            let largest = &mut [Default::default(); 4];
            let count = world.largest_chunks(largest).unwrap();
            assert!(largest[..count].is_sorted_by_key(|used| Reverse(used.bytes)));
            world.set_radius(0).unwrap();
            for used in &largest[..count] {
                self.visit(world, (used.dimension, used.chunk)).unwrap();
                assert!(world.is_resident(used.chunk), "after an update, {used:?} does not load");
            }
            count as u64
        });
        self.tally.add("chunks loaded after an update", loaded.unwrap());
    }

    /// Checks every block of every chunk that was ever touched, and that no other was written.
    pub(super) fn inspect_everything(&self) {
        let result = self.open((&self.medium, &INSPECTOR), None, |world| {
            let model = self.save.durable.as_ref().expect("there is a save");
            for (id, land) in (0..).zip(&model.lands).take(self.save.atlases.len()) {
                let mut saved = BTreeSet::new();
                world.enter(DimensionId(id), ColumnPos::ORIGIN).unwrap();
                world.saved_chunks(&mut |chunk| assert!(saved.insert(chunk))).unwrap();
                let stray = saved.difference(&land.edited_chunks()).next().copied();
                assert_eq!(stray, None, "an unedited chunk is in the save");
            }
            self.identify(world, vec![model], self.save.touched.keys().copied(), true).map(drop)
        });
        assert_eq!(result, Ok(Ok(())), "the save differs from the last commit");
    }

    /// Starts from a save that was made elsewhere, and takes its word for what it holds. Other tests
    /// compare kept saves with their expected contents.
    pub(super) fn adopt(&mut self, image: &[u8]) {
        let Setup { hardware, seed, .. } = self.setup;
        self.medium = FaultyMedium::holding(hardware, image.into(), seed.0 as u64);
        let mut model = Model::default();
        let read = self.open((&self.medium, &INSPECTOR), None, |world| {
            let definition = world.terrain_blueprint().definition();
            let atlas = Atlas::new(world.seed(), Release::kept_blueprint(definition));
            let (glossary, mut chunks) = (Glossary::of(world), Vec::new());
            world.saved_chunks(&mut |chunk| chunks.push(chunk)).unwrap();
            for &chunk in &chunks {
                world.load_around(chunk.corner()).unwrap();
                let cleared =
                    LocalColumn::all().filter(|&at| world.chunk(chunk).unwrap().is_cleared(at));
                model.lands[0].cleared.extend(cleared.flat_map(|at| chunk.column(at)));
            }
            for chunk in chunks {
                world.load_around(chunk.corner()).unwrap();
                let edited = LocalColumn::all().flat_map(|at| chunk.column(at));
                for column in edited.filter(|&column| world.tile(column).unwrap().edited) {
                    for pos in atlas.blocks_of(column) {
                        let block = glossary.block(world.block(pos).unwrap());
                        model.lands[0].set_block(&atlas, pos, block);
                        adopt_contents(&mut model, (world, &glossary), pos);
                    }
                }
            }
            assert_eq!(world.record(INVENTORY), None);
            model.records = world.records().iter().map(|(id, bytes)| (id, bytes.into())).collect();
            model.records_version = world.records().version();
            atlas
        });
        self.save = Save::new(vec![Rc::new(read.expect("the kept save opens"))]);
        self.release.updates = self.release.updates.max(model.records_version);
        for pos in model.lands[0].blocks.keys() {
            self.touch(DimensionId::FIRST, pos.column());
            self.save.built.insert((DimensionId::FIRST, pos.column()));
        }
        model.lands[0].cleared.iter().for_each(|&root| self.touch_crown(DimensionId::FIRST, root));
        self.save.durable = Some(model);
        self.tally.count("sessions from a kept save");
    }
}

fn adopt_contents(model: &mut Model, (world, glossary): (&World, &Glossary), pos: BlockPos) {
    let chest = world.chest(pos).unwrap_or_default().map(|stack| glossary.stack(stack));
    for (item, count) in chest.iter().filter_map(|stack| Some((stack.item()?, stack.count()))) {
        model.gain(item, count.into());
        model.lands[0].chests.insert(pos, chest);
    }
    let text = world.sign(pos).filter(|text| !text.is_empty());
    model.lands[0].signs.extend(text.map(|text| (pos, text.as_str().into())));
}
