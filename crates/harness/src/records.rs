//! The store on its own, driven as a game would: in small steps, under a budget that is checked.

use crate::media::FaultyMedium;
use std::collections::BTreeMap;
use terrella::{
    Budget, SAVE_FORMAT,
    store::{Audit, Damage, Halt, Key, Mounted, Reader, Record, Step, Store, StoreError},
};

/// All records of a store.
pub type Contents = BTreeMap<Key, Vec<u8>>;
/// A record to write, or a key to remove.
pub type Change = (Key, Option<Vec<u8>>);

/// No call may overshoot its budget by more.
pub const MAX_STEP_UNITS: u32 = 199;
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
    /// The units that all calls have spent.
    pub spent_units: u64,
}

impl<'a> Driver<'a> {
    /// A driver whose store is not mounted yet.
    pub fn new(medium: &FaultyMedium, index: &'a mut [u32], units: u32) -> Self {
        Self {
            store: Store::new(index, SAVE_FORMAT),
            medium: medium.clone(),
            units,
            overshoot_units: 0,
            spent_units: 0,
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
            self.spent_units += u64::from(budget.spent_units());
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
    pub fn write(&mut self, key: Key, bytes: &[u8]) -> Result<(), StoreError> {
        self.run(|store, medium, budget| store.begin(medium, key, bytes.len() as u32, budget))?;
        let piece_bytes = self.store.step_bytes(&Budget::new(self.units)) - bytes.len() % 13;
        for piece in bytes.chunks(piece_bytes) {
            self.run(|store, medium, budget| Ok(store.append(medium, piece, budget)?))?;
        }
        self.run(|store, medium, budget| Ok(store.finish(medium, budget)?))
    }

    /// Begins a commit and stages the last change of each key.
    pub fn stage(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        let sorted: BTreeMap<_, _> = changes.iter().map(|(key, bytes)| (*key, bytes)).collect();
        let body_bytes: usize = sorted.values().copied().flatten().map(Vec::len).sum();
        self.store.begin_commit(sorted.len() as u32, body_bytes as u32)?;
        sorted.into_iter().try_for_each(|(key, bytes)| match bytes {
            Some(bytes) => self.write(key, bytes),
            None => self.run(|store, medium, budget| store.remove(medium, key, budget)),
        })
    }

    /// Stages changes and commits.
    pub fn commit(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        self.stage(changes)?;
        self.finish_commit()
    }

    /// Commits what is staged.
    pub fn finish_commit(&mut self) -> Result<(), StoreError> {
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
        let (mut contents, keys) = (Contents::new(), &mut self.store.keys_from(Key::MIN));
        while let Some(Record { key, bytes: length }) =
            self.run(|store, medium, budget| store.next_key(medium, keys, budget))?
        {
            let bytes = self.read(key)?.expect("a listed key exists");
            assert_eq!(bytes.len(), length as usize);
            assert!(contents.keys().next_back() < Some(&key), "{key:?} was listed out of order");
            contents.insert(key, bytes);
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
