//! Readers of events, who must hear of every change or be told that they have fallen behind.

use super::Game;
use crate::model::{Atlas, Land, Model, Site, crown};
use std::collections::{BTreeMap, BTreeSet};
use terrella::{BlockPos, Change, Event, EventReader, Lagged, World};

/// A reader, and the world as it last saw it.
pub struct Watcher {
    reader: EventReader,
    /// The resident chunks, unless it fell behind while chunks out of view were still there.
    resident: Option<BTreeSet<Site>>,
    lands: [Land; 2],
}

impl Watcher {
    /// One for a world that has just been opened, if that has events.
    pub fn new(world: &World, model: &Model) -> Option<Self> {
        let (resident, lands) = (Some(BTreeSet::new()), model.lands.clone());
        Some(Self { reader: world.events()?, resident, lands })
    }
}

/// All events that a reader has not had yet.
pub fn drain(world: &World, reader: &mut EventReader) -> Result<Vec<Event>, Lagged> {
    std::iter::from_fn(|| world.next_event(reader).transpose()).collect()
}

impl Game<'_, '_> {
    pub fn watch_events(&mut self, which: usize) {
        let Some(watcher) = self.watchers.get_mut(which) else { return };
        match drain(&self.world, &mut watcher.reader) {
            Err(Lagged { missed }) => {
                assert!(missed > self.session.setup.config.events, "it missed only {missed}");
                self.session.tally.count("readers that lagged");
                watcher.resident = None;
                watcher.lands.clone_from(&self.model.lands);
            }
            Ok(events) => {
                self.session.tally.add("events read", events.len() as u64);
                watcher.resident.iter_mut().for_each(|resident| follow_chunks(resident, &events));
                let lands = watcher.lands.iter_mut().zip(&self.model.lands).enumerate();
                for (index, (old, new)) in lands.filter(|(_, (old, new))| **old != **new) {
                    let own = events.iter().filter(|event| event.dimension.index() == index);
                    let changes: Vec<_> = own.map(|event| event.change).collect();
                    assert_told(&changes, &self.session.save.atlases[index], old, new);
                    old.clone_from(new);
                }
            }
        }
        self.check_resident(which);
    }

    fn check_resident(&mut self, which: usize) {
        let is_resident = |world: &World, &(dimension, chunk): &Site| {
            world.dimension(dimension).unwrap().is_resident(chunk)
        };
        let count = self.world.counters().resident as usize;
        if let Some(resident) = &self.watchers[which].resident {
            let gone = resident.iter().find(|site| !is_resident(&self.world, site));
            assert_eq!((gone, resident.len()), (None, count), "a chunk came or went unannounced");
        } else {
            let mut sites = self.sites_in_view();
            sites.retain(|site| is_resident(&self.world, site));
            self.watchers[which].resident = Some(sites).filter(|sites| sites.len() == count);
        }
    }
}

fn follow_chunks(resident: &mut BTreeSet<Site>, events: &[Event]) {
    for event in events {
        let is_news = match event.change {
            Change::ChunkCame(chunk) => resident.insert((event.dimension, chunk)),
            Change::ChunkWent(chunk) => resident.remove(&(event.dimension, chunk)),
            _ => true,
        };
        assert!(is_news, "{event:?} was told twice");
    }
}

/// The keys under which two maps differ.
fn differing<'m, K: Ord + Copy, V: PartialEq>(
    old: &'m BTreeMap<K, V>,
    new: &'m BTreeMap<K, V>,
) -> impl Iterator<Item = K> {
    old.keys().chain(new.keys()).copied().filter(|key| old.get(key) != new.get(key))
}

/// Panics unless the changes point to every difference.
fn assert_told(changes: &[Change], atlas: &Atlas, old: &Land, new: &Land) {
    let assert_heard = |change: Change, chunk| {
        let is_heard = changes.contains(&change) || changes.contains(&Change::ChunkReset(chunk));
        assert!(is_heard, "{change:?} is not among {changes:?}");
    };
    differing(&old.chests, &new.chests).for_each(|at| assert_heard(Change::Chest(at), at.chunk()));
    differing(&old.signs, &new.signs).for_each(|at| assert_heard(Change::Sign(at), at.chunk()));
    for &at in new.opened.difference(&old.opened) {
        let is_chest = old.chest(atlas, at).is_some();
        assert_heard(if is_chest { Change::Chest(at) } else { Change::Sign(at) }, at.chunk());
    }
    for (chunk, id) in differing(&old.data, &new.data) {
        assert_heard(Change::Data { chunk, id }, chunk);
    }
    let crowns = old.cleared.symmetric_difference(&new.cleared).flat_map(|&root| crown(root));
    let built = differing(&old.blocks, &new.blocks).map(BlockPos::column);
    for column in crowns.chain(built).collect::<BTreeSet<_>>() {
        let pairs = old.column(atlas, column).into_iter().zip(new.column(atlas, column));
        for (pos, _) in atlas.blocks_of(column).zip(pairs).filter(|(_, (old, new))| old != new) {
            if !changes.iter().any(|&change| encloses(change, pos)) {
                assert_heard(Change::Blocks { low: pos, high: pos }, pos.chunk());
            }
        }
    }
}

fn encloses(change: Change, pos: BlockPos) -> bool {
    let Change::Blocks { low, high } = change else { return false };
    let axes = |pos: BlockPos| [pos.x(), pos.y().into(), pos.z()];
    (0..3).all(|axis| (axes(low)[axis]..=axes(high)[axis]).contains(&axes(pos)[axis]))
}
