//! The store on its own, driven as a game would: in small steps, under a budget that is checked.

use crate::media::FaultyMedium;
use std::collections::BTreeMap;
use terrella::{
    Budget,
    store::{
        Audit, Damage, Halt, IndexEntry, Key, Mounted, Reader, Record, Step, Store, StoreError,
    },
};

/// All records of a store.
pub type Contents = BTreeMap<Key, Vec<u8>>;
/// A record to write, or a key to remove.
pub type Change = (Key, Option<Vec<u8>>);

/// The format version that a [`Driver`] writes.
pub const VERSION: u16 = 1;
/// No call may overshoot its budget by more.
pub const MAX_STEP_UNITS: u32 = 120;
const MAX_CALLS: u32 = 50_000_000;

/// What `contents` become.
pub fn changed(contents: &Contents, changes: &[Change]) -> Contents {
    let mut contents = contents.clone();
    for (key, bytes) in changes {
        match bytes {
            Some(bytes) => contents.insert(*key, bytes.clone()),
            None => contents.remove(key),
        };
    }
    contents
}

/// A store with its medium.
pub struct Driver<'a> {
    /// The store.
    pub store: Store<'a>,
    /// What it lies on.
    pub medium: FaultyMedium,
    /// The budget of each call.
    pub units: u32,
    /// The most units by which a call has gone past its budget.
    pub overshoot_units: u32,
}

impl<'a> Driver<'a> {
    /// A driver whose store is not mounted yet.
    pub fn new(medium: &FaultyMedium, index: &'a mut [IndexEntry], units: u32) -> Self {
        Self {
            store: Store::new(index, VERSION),
            medium: medium.clone(),
            units,
            overshoot_units: 0,
        }
    }

    /// Calls a job until it is done.
    pub fn run<T>(
        &mut self,
        mut job: impl FnMut(&mut Store<'a>, &mut FaultyMedium, &mut Budget) -> Step<T>,
    ) -> Result<T, StoreError> {
        for _ in 0..MAX_CALLS {
            let mut budget = Budget::new(self.units);
            let step = job(&mut self.store, &mut self.medium, &mut budget);
            let overshoot_units = budget.spent_units().saturating_sub(self.units);
            self.overshoot_units = self.overshoot_units.max(overshoot_units);
            if !matches!(step, Err(Halt::Pending)) {
                return Ok(step?);
            }
        }
        panic!("a job of the store does not end");
    }

    /// Mounts the store.
    pub fn mount(&mut self) -> Result<Mounted, StoreError> {
        self.run(|store, medium, budget| store.mount(medium, budget))
    }

    /// Stages one record, in pieces of an awkward size.
    pub fn write(&mut self, key: Key, bytes: &[u8]) -> Result<Record, StoreError> {
        self.run(|store, medium, budget| store.begin(medium, key, bytes.len() as u32, budget))?;
        let piece_bytes = self.store.step_bytes(&Budget::new(self.units)) - bytes.len() % 13;
        for piece in bytes.chunks(piece_bytes) {
            self.run(|store, medium, budget| Ok(store.append(medium, piece, budget)?))?;
        }
        self.run(|store, medium, budget| Ok(store.finish(medium, budget)?))
    }

    /// Stages changes in their order.
    pub fn stage(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        changes.iter().try_for_each(|(key, bytes)| match bytes {
            Some(bytes) => self.write(*key, bytes).map(drop),
            None => self.run(|store, medium, budget| store.remove(medium, *key, budget)),
        })
    }

    /// Stages changes and commits.
    pub fn commit(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        self.stage(changes)?;
        self.run(|store, medium, budget| store.commit(medium, budget))
    }

    /// Looks up one key.
    pub fn find(&mut self, key: Key) -> Result<Option<Record>, StoreError> {
        let reader = &mut Reader::new(key);
        self.run(|store, medium, budget| store.find(medium, reader, budget))
    }

    /// Reads one record.
    pub fn read(&mut self, key: Key) -> Result<Option<Vec<u8>>, StoreError> {
        let reader = &mut Reader::new(key);
        let found = self.run(|store, medium, budget| store.find(medium, reader, budget))?;
        let Some(record) = found else { return Ok(None) };
        let (mut bytes, mut piece) = (Vec::new(), [0; 61]);
        loop {
            let count =
                self.run(|store, medium, budget| store.read(medium, reader, &mut piece, budget))?;
            bytes.extend(&piece[..count]);
            if bytes.len() == record.bytes as usize {
                return Ok(Some(bytes));
            }
        }
    }

    /// Lists and reads every record.
    pub fn contents(&mut self) -> Result<Contents, StoreError> {
        let (mut contents, keys) = (Contents::new(), &mut self.store.keys());
        while let Some(Record { key, .. }) =
            self.run(|store, medium, budget| store.next_key(medium, keys, budget))?
        {
            let bytes = self.read(key)?.expect("a listed key exists");
            assert_eq!(contents.insert(key, bytes), None, "{key:?} was listed twice");
        }
        Ok(contents)
    }

    /// Lists all damage.
    pub fn damage(&mut self) -> Result<Vec<Damage>, StoreError> {
        let audit = &mut Audit::new();
        let next = || {
            self.run(|store, medium, budget| store.next_damage(medium, audit, budget)).transpose()
        };
        std::iter::from_fn(next).collect()
    }

    /// Salvages a mounted save.
    pub fn salvage(&mut self) -> Result<(), StoreError> {
        self.store.begin_salvage();
        self.commit(&[])
    }
}
