//! Opening the save from outside the game, to see which commit it holds.

use super::{NOWHERE, Session};
use crate::{
    Release, Setup,
    media::FaultyMedium,
    model::{Atlas, INVENTORY, Model},
    release::Glossary,
};
use std::{collections::BTreeSet, rc::Rc};
use terrella::{Budget, ChunkPos, Config, LocalColumn, Loss, OpenError, SaveError, World};

/// Other sizes than the game's, with room for any one chunk.
const INSPECTOR: Config = Config { edits: 3000, saved_chunks: 96, ..Config::new(0) };

impl Session {
    /// Opens or salvages a medium, and hands the world to `look`.
    fn open<T>(
        &self,
        medium: &FaultyMedium,
        losses: Option<&mut Vec<Loss>>,
        look: impl FnOnce(&mut World) -> T,
    ) -> Result<T, OpenError> {
        let (memory, medium) = (&mut vec![0; INSPECTOR.words()], &mut medium.clone());
        let blueprint = self.release.blueprint();
        let mut world = match losses {
            Some(losses) => {
                World::salvage(memory, &INSPECTOR, blueprint, medium, &mut |loss| losses.push(loss))
            }
            None => World::open(memory, &INSPECTOR, blueprint, medium),
        }?;
        Ok(look(&mut world))
    }

    /// Loads one chunk, without generating it again.
    fn visit(&self, world: &mut World, chunk: ChunkPos) -> Result<(), SaveError> {
        let budget = &mut { Budget::UNLIMITED };
        world.set_generating(false);
        // Coming from afar, the square centres on the player's own chunk.
        world.tick(NOWHERE, 0, budget)?;
        world.tick(chunk.corner(), 0, budget)?;
        self.atlas.supply(world);
        world.tick(chunk.corner(), 0, budget)
    }

    /// The first of `models` that the world equals in these chunks: in all their columns, or in
    /// those that were ever touched.
    fn identify<'m>(
        &self,
        world: &mut World,
        mut models: Vec<&'m Model>,
        chunks: impl IntoIterator<Item = ChunkPos>,
        is_thorough: bool,
    ) -> Result<&'m Model, String> {
        assert_eq!(world.seed(), self.atlas.seed());
        assert!(world.terrain_blueprint() == self.atlas.blueprint(), "the terrain has changed");
        let (glossary, mut differences) = (Glossary::of(world), Vec::new());
        let mut note =
            |result: Result<(), String>| result.map_err(|text| differences.push(text)).is_ok();
        models.retain(|model| note(model.compare_records(world, &glossary)));
        for chunk in chunks {
            self.visit(world, chunk).map_err(|error| error.to_string())?;
            let touched = &self.touched[&chunk];
            let columns =
                || LocalColumn::all().filter(|_| is_thorough).chain(touched.iter().copied());
            let world = (&*world, &glossary);
            models
                .retain(|model| note(model.compare_columns(world, &self.atlas, chunk, columns())));
        }
        models.first().copied().ok_or_else(|| differences.join("\n"))
    }

    /// After a restart, finds out which commit the save holds, and goes on from that one.
    pub(super) fn find_commit(&mut self) {
        // Commits differ only in recent chunks. The older ones take turns at being checked.
        let turn = self.tally.get("actions") as usize % self.touched.len().max(1);
        let mut chunks = std::mem::take(&mut self.recent);
        chunks.extend(self.touched.keys().nth(turn));
        let models = self.attempts.iter().rev().chain(&self.durable).collect();
        let found = match self
            .open(&self.medium, None, |world| self.identify(world, models, chunks, false))
        {
            Ok(Ok(model)) => Some(model.clone()),
            Ok(Err(differences)) => panic!("after a restart the save is no commit:\n{differences}"),
            Err(OpenError::NoSave) if self.durable.is_none() => None,
            Err(error) => panic!("after a restart, {error}"),
        };
        found.iter().for_each(Model::assert_each_item_exists_once);
        if !self.attempts.is_empty() {
            let is_new = found != self.durable;
            self.tally.count(if is_new {
                "interrupted commits kept"
            } else {
                "interrupted commits undone"
            });
        }
        self.durable = found;
        self.attempts.clear();
    }

    /// Checks every block of every chunk that was ever touched, and that no other was written.
    pub(super) fn inspect_everything(&self) {
        let result = self.open(&self.medium, None, |world| {
            let mut saved = BTreeSet::new();
            world.saved_chunks(&mut |chunk| assert!(saved.insert(chunk))).unwrap();
            let model = self.durable.as_ref().expect("there is a save");
            let is_near = |chunk: &ChunkPos| {
                model.cleared.iter().any(|root| root.chunk().distance(*chunk) <= 1)
            };
            let edited: BTreeSet<_> = model.blocks.keys().map(|pos| pos.chunk()).collect();
            let stray = saved.difference(&edited).find(|chunk| !is_near(chunk));
            assert_eq!(stray, None, "an unedited chunk is in the save");
            self.identify(world, vec![model], self.touched.keys().copied(), true).map(drop)
        });
        assert_eq!(result, Ok(Ok(())), "the save differs from the last commit");
    }

    /// Flips bits in a copy of the save. It must open as a commit, or be reported as damaged and
    /// salvaged with no loss but those that are listed.
    pub fn rot(&mut self, offset: u32, bits: u8) {
        let Some(durable) = &self.durable else { return };
        let medium = self.medium.fork(offset.into());
        medium.restart();
        let (offset, old) = (offset as usize % medium.image().len(), medium.image());
        // Setting the last byte of the log back to blank undoes the last commit, as a cut does.
        medium.flip(offset, if old[offset] ^ bits == 0xFF { !bits } else { bits });

        let mut losses = Vec::new();
        let is_damaged = self.open(&medium, None, |_| ()) == Err(OpenError::Damaged);
        if is_damaged {
            self.open(&medium, Some(&mut losses), |_| ())
                .expect("one flipped byte can be salvaged");
        }
        assert_eq!(is_damaged, !losses.is_empty());
        let lost = match losses[..] {
            [Loss::Chunk(chunk)] => Some(chunk),
            _ if losses.iter().all(|&loss| loss == Loss::Nothing) => None,
            // A torn tail or an interrupted compaction was there already.
            _ if !self.attempts.is_empty() => return,
            _ => panic!("one flipped byte, at {offset}, cost {losses:?}"),
        };
        let models = self.attempts.iter().chain([durable]).collect();
        let result = self.open(&medium, None, |world| {
            world.saved_chunks(&mut |chunk| assert_ne!(Some(chunk), lost)).unwrap();
            let kept = self.touched.keys().copied().filter(|&chunk| Some(chunk) != lost);
            self.identify(world, models, kept, false).map(drop)
        });
        assert_eq!(result, Ok(Ok(())), "after a flip at {offset}, with {losses:?}");
        self.tally.count(if is_damaged { "flips salvaged" } else { "flips that did no harm" });
    }

    /// Starts from a save that was made elsewhere, on `patchwork`, and takes its word for what it
    /// holds. Other tests compare kept saves with their expected contents.
    pub(super) fn adopt(&mut self, image: &[u8]) {
        let Setup { hardware, seed, .. } = self.setup;
        self.medium = FaultyMedium::holding(hardware, image.into(), seed.0 as u64);
        let (mut model, mut touched) = (Model::default(), Vec::new());
        let read = self.open(&self.medium, None, |world| {
            let definition = world.terrain_blueprint().definition();
            let atlas = Atlas::new(world.seed(), Release::kept_blueprint(definition));
            let (glossary, mut chunks) = (Glossary::of(world), Vec::new());
            world.saved_chunks(&mut |chunk| chunks.push(chunk)).unwrap();
            for chunk in chunks {
                world.load_around(chunk.corner()).unwrap();
                for column in LocalColumn::all().flat_map(|at| chunk.column(at)) {
                    for pos in (0..world.height().blocks()).map(|y| column.at(y as u8)) {
                        model.set_block(&atlas, pos, glossary.block(world.block(pos).unwrap()));
                    }
                }
            }
            touched.extend(model.blocks.keys().map(|pos| pos.column()));
            assert_eq!(world.record(INVENTORY), None);
            model.records = world.records().iter().map(|(id, bytes)| (id, bytes.into())).collect();
            model.records_version = world.records().version();
            atlas
        });
        self.atlas = Rc::new(read.expect("the kept save opens"));
        self.release.updates = self.release.updates.max(model.records_version);
        self.durable = Some(model);
        touched.into_iter().for_each(|column| self.touch(column));
        self.tally.count("sessions from a kept save");
    }
}
