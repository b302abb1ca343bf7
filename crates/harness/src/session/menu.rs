//! The menu between two spells of play: choosing, copying and erasing slots.

use super::{Save, Session};
use crate::{
    Choice,
    media::{After, Fault, FaultyMedium},
    model::NOTE,
    records::{Contents, Driver},
};
use std::collections::BTreeMap;
use terrella::{
    OpenError, SLOTS, Slots, StoreError,
    store::{Key, index_words},
};

/// A key's highest bits are its slot.
const SLOT_SHIFT: u32 = u64::BITS - SLOTS.ilog2();

/// The records of each slot that has any, under the keys that they would have in slot 0.
pub fn slot_contents(medium: &FaultyMedium) -> BTreeMap<u8, Contents> {
    let (index, mut slots) = (&mut [0; index_words(128)], BTreeMap::<_, Contents>::new());
    let mut driver = Driver::new(medium, index, u32::MAX);
    driver.mount().unwrap();
    for (key, bytes) in driver.contents().unwrap() {
        let (slot, rest) = (key.to_bits() >> SLOT_SHIFT, key.to_bits() % (1 << SLOT_SHIFT));
        slots.entry(slot as u8).or_default().insert(Key::from_bits(rest), bytes);
    }
    slots
}

impl Session {
    /// Checks that the other slots are as they were left, and does what was chosen.
    pub(super) fn visit_menu(&mut self) {
        let errand = self.errand.take();
        if errand.is_none() && self.shelf.is_empty() {
            return;
        }
        let own = self.check_shelf();
        let Some((choice, cut)) = errand else { return };
        let blank = Save::new(self.save.atlases.clone());
        let save = std::mem::replace(&mut self.save, blank);
        assert_eq!(own.is_some(), save.durable.is_some());
        self.shelf.extend(own.map(|contents| (self.slot, (save, contents))));
        match choice {
            Choice::Play(slot) => self.slot = slot % SLOTS,
            Choice::Copy(to) => self.copy_slot(self.slot, to % SLOTS, cut),
            Choice::Erase(slot) => self.erase_slot(slot % SLOTS, cut),
        }
        self.check_listing();
        if let Some((save, _)) = self.shelf.remove(&self.slot) {
            self.save = save;
        }
        self.check_shelf();
    }

    /// Compares every other slot with its records, and gives those of the one that is being played.
    fn check_shelf(&self) -> Option<Contents> {
        let mut found = slot_contents(&self.medium);
        let own = found.remove(&self.slot);
        let shelved = self.shelf.iter().map(|(slot, (_, contents))| (slot, contents));
        assert!(found.iter().eq(shelved), "a slot has changed while {} was played", self.slot);
        own
    }

    /// Does something to the slots, and says whether the power was cut in it.
    fn with_slots(
        &mut self,
        cut: Option<u16>,
        job: impl FnOnce(&mut Slots) -> Result<(), OpenError>,
    ) -> (Result<(), OpenError>, bool) {
        cut.inspect(|&bytes| self.medium.arm(Fault::PowerCut, After::Bytes(bytes.into())));
        let index = &mut vec![0; index_words(self.setup.config.saved_chunks as usize)];
        let result = job(&mut Slots::open(index, &mut self.medium.clone()).unwrap());
        let is_cut = self.medium.is_off();
        self.tally.add("power cuts in the menu", is_cut.into());
        self.medium.restart();
        (result, is_cut)
    }

    fn copy_slot(&mut self, from: u8, to: u8, cut: Option<u16>) {
        let mut is_too_large = false;
        let (result, is_cut) = self.with_slots(cut, |slots| {
            is_too_large =
                slots.info(from)?.is_some_and(|info| info.used_bytes > slots.room_bytes());
            slots.copy(from, to)
        });
        let refusal = match (self.shelf.contains_key(&from), self.shelf.contains_key(&to)) {
            (false, _) => Some(OpenError::NoSave),
            (_, true) => Some(OpenError::SaveExists),
            _ => is_too_large.then_some(StoreError::Full.into()),
        };
        assert!(result.err() == refusal || is_cut, "a copy gave {result:?}, and not {refusal:?}");
        if refusal.is_none() && (result.is_ok() || slot_contents(&self.medium).contains_key(&to)) {
            self.shelf.insert(to, self.shelf[&from].clone());
            self.tally.count("slots copied");
        }
    }

    fn erase_slot(&mut self, slot: u8, cut: Option<u16>) {
        let (result, is_cut) = self.with_slots(cut, |slots| slots.erase(slot));
        assert!(result.is_ok() || is_cut, "an erase gave {result:?}");
        if result.is_ok() || !slot_contents(&self.medium).contains_key(&slot) {
            self.tally.add("slots erased", self.shelf.remove(&slot).is_some().into());
        }
    }

    /// What a menu shows of each slot is what its world would show.
    fn check_listing(&self) {
        let (index, medium) = (&mut [0; index_words(128)], &mut self.medium.clone());
        let mut slots = Slots::open(index, medium).unwrap();
        for slot in 0..SLOTS {
            let (info, save) = (slots.info(slot).unwrap(), self.shelf.get(&slot));
            assert_eq!(info.map(|info| info.seed), save.map(|(save, _)| Some(save.seed())));
            let model = save.and_then(|(save, _)| save.durable.as_ref());
            let Some((info, model)) = info.zip(model) else { continue };
            assert!(model.allows_clock(info.clock_ms));
            let note = &mut [0; 64];
            let len = slots.record(slot, NOTE, note).unwrap();
            assert_eq!(len.map(|len| &note[..len]), model.records.get(&NOTE).map(Vec::as_slice));
        }
    }
}
