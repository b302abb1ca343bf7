//! Commits. One saves the world as it was at a single moment, though the writing spans ticks: a
//! list that is edited before its turn leaves a snapshot behind.

use super::disk::{Part, check, chunk_key};
use super::open::mark_of;
use super::{Config, SaveError, World};
use crate::Budget;
use crate::codec::records::{ORIGIN_BYTES, encode_origin};
use crate::codec::{Encoder, FORMAT, MAX_TOKEN_BYTES};
use crate::store::{Halt, Key, Step, StoreError};
use crate::stream::{ListHead, ListId, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    Mount,
    Part(usize),
    List(ListId, Key),
    Commit,
    /// The commit has ended, well or badly, and memory is given back.
    Sweep(ListId),
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Saving {
    /// Whether anything has changed since the last commit began, or that one failed.
    is_changed: bool,
    is_requested: bool,
    has_failed: bool,
    /// A bit for each [`Part`] that has changed, and for each that the commit under way writes.
    changed_parts: u8,
    due_parts: u8,
    phase: Phase,
    /// How much of the record under way is written, once it has been begun.
    written_bytes: Option<usize>,
    encoder: Encoder,
    /// The number of the last commit that was begun; changes from now on go into the next.
    pub begun: u32,
    /// The number of the last one that became durable.
    durable: u32,
    pub finished: u32,
    due_names_bytes: [usize; 2],
    autosave_ms: u32,
    unload_delay_ms: u32,
    /// Game time until the next commit.
    wait_ms: u32,
}

impl Saving {
    pub fn new(config: &Config) -> Self {
        Self {
            phase: Phase::Idle,
            written_bytes: None,
            encoder: Encoder::default(),
            begun: 0,
            durable: 0,
            finished: 0,
            is_changed: false,
            is_requested: false,
            has_failed: false,
            changed_parts: 0,
            due_parts: 0,
            due_names_bytes: [0; 2],
            autosave_ms: config.autosave_ms,
            unload_delay_ms: config.unload_delay_ms,
            wait_ms: config.autosave_ms,
        }
    }

    pub fn touch(&mut self, part: Part) {
        self.changed_parts |= part.bit();
        self.is_changed = true;
    }

    pub fn is_touched(&self, part: Part) -> bool {
        self.changed_parts & part.bit() != 0
    }

    pub fn touch_list(&mut self, head: &mut ListHead) {
        head.commit = self.begun + 1;
        self.is_changed = true;
    }

    pub fn is_unsaved(&self, head: &ListHead) -> bool {
        head.commit > self.durable
    }

    fn is_due(&self, head: &ListHead) -> bool {
        self.is_unsaved(head) && head.commit <= self.begun && !head.is(Role::Free)
    }

    /// Whether the commit under way still has to read this list.
    pub fn awaits(&self, head: &ListHead) -> bool {
        self.is_due(head)
            && match self.phase {
                Phase::Mount | Phase::Part(_) => true,
                Phase::List(_, next) => next <= chunk_key(head.pos()),
                _ => false,
            }
    }

    pub fn is_busy(&self) -> bool {
        self.phase != Phase::Idle
    }

    pub fn request(&mut self) {
        self.is_requested = true;
    }

    /// Asks for a commit because it frees memory. A medium that has just failed is left in peace.
    pub fn request_for_room(&mut self) {
        self.is_requested |= self.is_changed && !self.has_failed;
    }

    pub fn start_unload_delay(&mut self) {
        if self.is_changed {
            self.wait_ms = self.wait_ms.min(self.unload_delay_ms);
        }
    }

    fn end(&mut self, is_durable: bool) {
        if is_durable {
            self.durable = self.begun;
            self.finished += 1;
        } else {
            self.changed_parts |= self.due_parts;
            (self.is_changed, self.wait_ms) = (true, self.autosave_ms);
        }
        (self.phase, self.written_bytes, self.has_failed) = (Phase::Sweep(0), None, !is_durable);
    }
}

impl World<'_> {
    /// Has the next tick begin a commit, or the first tick after the one under way.
    pub fn request_commit(&mut self) {
        self.saving.request();
    }

    /// Saves everything now, without a budget.
    pub fn commit(&mut self) -> Result<(), SaveError> {
        self.finish_commit().map_err(SaveError::Commit)?;
        self.begin_commit(&mut { Budget::UNLIMITED });
        self.finish_commit().map_err(SaveError::Commit)
    }

    /// Saves everything and ends the world. Dropping a world instead is like a power cut.
    pub fn close(mut self) -> Result<(), SaveError> {
        self.commit()
    }

    /// Whether the medium holds the world as it is now.
    pub fn is_saved(&self) -> bool {
        !self.saving.is_changed && !self.is_saving()
    }

    /// Whether a commit is being written.
    pub fn is_saving(&self) -> bool {
        !matches!(self.saving.phase, Phase::Idle | Phase::Sweep(_))
    }

    pub(super) fn watch_clock(&mut self, elapsed_ms: u32, budget: &mut Budget) {
        let saving = &mut self.saving;
        saving.wait_ms = saving.wait_ms.saturating_sub(elapsed_ms);
        if (saving.is_requested || saving.wait_ms == 0) && !saving.is_busy() {
            self.begin_commit(budget);
        }
    }

    /// Fixes the moment that the commit saves.
    fn begin_commit(&mut self, budget: &mut Budget) {
        let saving = &mut self.saving;
        (saving.is_requested, saving.wait_ms) = (false, saving.autosave_ms);
        if self.disk.is_none() || !saving.is_changed {
            return;
        }
        if saving.is_touched(Part::Records) {
            self.frozen_records.copy_from(&self.records);
            budget.spend(self.records.bytes().len() as u32 / 16);
        }
        saving.due_parts = core::mem::take(&mut saving.changed_parts);
        saving.due_names_bytes = self.ledger.names_bytes;
        (saving.phase, saving.is_changed) = (Phase::Mount, false);
        saving.begun += 1;
    }

    /// Takes the commit under way to its end, without a budget.
    pub(super) fn finish_commit(&mut self) -> Result<(), StoreError> {
        let budget = &mut { Budget::UNLIMITED };
        let result = self.write_on(budget);
        // After a failure the sweep is still to come.
        result.and(self.write_on(budget))
    }

    pub(super) fn save_on(&mut self, budget: &mut Budget) -> Result<(), SaveError> {
        self.write_on(budget).map_err(SaveError::Commit)
    }

    fn write_on(&mut self, budget: &mut Budget) -> Result<(), StoreError> {
        while self.saving.is_busy() {
            match check(budget).and_then(|()| self.take_step(budget)) {
                Ok(()) => {}
                Err(Halt::Pending) => break,
                Err(Halt::Failed(error)) => {
                    self.saving.end(false);
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    fn take_step(&mut self, budget: &mut Budget) -> Step {
        let Some(disk) = &mut self.disk else { return Err(Halt::Pending) };
        self.saving.phase = match self.saving.phase {
            Phase::Idle => Phase::Idle,
            Phase::Mount => {
                disk.mount(budget)?;
                disk.store.set_version(FORMAT);
                let saving = &self.saving;
                let lengths = [
                    ORIGIN_BYTES,
                    self.palette.terrain.definition().len(),
                    saving.due_names_bytes[0],
                    self.frozen_records.bytes().len(),
                    disk.kept_images(&self.palette.terrain).len(),
                    saving.due_names_bytes[1],
                ];
                let (mut records, mut bytes) = (saving.due_parts.count_ones(), 0);
                for (part, len) in Part::ALL.into_iter().zip(lengths) {
                    bytes += if saving.due_parts & part.bit() != 0 { len as u32 } else { 0 };
                }
                for head in self.lists.heads().iter().filter(|head| saving.is_due(head)) {
                    (records, bytes) = (records + 1, bytes + head.bytes);
                }
                disk.store.begin_commit(records, bytes)?;
                Phase::Part(0)
            }
            Phase::Part(index) => match Part::ALL.get(index) {
                Some(&part) => {
                    if self.saving.due_parts & part.bit() != 0 {
                        self.write_part(part, budget)?;
                    }
                    Phase::Part(index + 1)
                }
                None => self.next_list(None),
            },
            Phase::List(id, key) => {
                self.write_list(id, budget)?;
                budget.spend(self.lists.heads().len() as u32 / 2);
                self.next_list(Some(key))
            }
            Phase::Commit => {
                disk.store.commit(disk.medium, budget)?;
                self.saving.end(true);
                return Ok(());
            }
            Phase::Sweep(id) => match self.lists.heads().get(id) {
                Some(head) => {
                    if head.is(Role::Snapshot) {
                        self.lists.free(id);
                    } else {
                        self.drop_if_idle(id);
                    }
                    budget.spend(5);
                    Phase::Sweep(id + 1)
                }
                None => {
                    self.window.retry_unloaded(budget);
                    Phase::Idle
                }
            },
        };
        budget.spend(2);
        Ok(())
    }

    /// The store takes records in the order of their keys.
    fn next_list(&self, last: Option<Key>) -> Phase {
        let heads = self.lists.heads().iter().enumerate();
        let due = heads.filter(|(_, head)| self.saving.is_due(head));
        let keys = due.map(|(id, head)| (chunk_key(head.pos()), id));
        let next = keys.filter(|&(key, _)| Some(key) > last).min();
        next.map_or(Phase::Commit, |(key, id)| Phase::List(id, key))
    }

    fn write_part(&mut self, part: Part, budget: &mut Budget) -> Step {
        let (Some(disk), saving) = (&mut self.disk, &mut self.saving) else { return Ok(()) };
        let origin = encode_origin(self.workshop.seed(), mark_of(&self.palette.terrain));
        let names = |table: usize| &self.palette.names[table].list[..saving.due_names_bytes[table]];
        let bytes = match part {
            Part::Origin => &origin,
            Part::Definition => self.palette.terrain.definition(),
            Part::BlockNames => names(0),
            Part::Records => self.frozen_records.bytes(),
            Part::Images => disk.kept_images(&self.palette.terrain),
            Part::ItemNames => names(1),
        };
        let (store, medium) = (&mut disk.store, &mut *disk.medium);
        if bytes.is_empty() {
            return store.remove(medium, part.key(), budget);
        }
        if saving.written_bytes.is_none() {
            let len = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
            store.begin(medium, part.key(), len, budget)?;
        }
        let written = saving.written_bytes.get_or_insert(0);
        while *written < bytes.len() {
            check(budget)?;
            let end = bytes.len().min(*written + store.step_bytes(budget));
            store.append(medium, &bytes[*written..end], budget)?;
            *written = end;
        }
        check(budget)?;
        store.finish(medium, budget)?;
        saving.written_bytes = None;
        Ok(())
    }

    fn write_list(&mut self, id: ListId, budget: &mut Budget) -> Step {
        let (Some(disk), saving) = (&mut self.disk, &mut self.saving) else { return Ok(()) };
        let (store, medium) = (&mut disk.store, &mut *disk.medium);
        let (head, edits) = (self.lists.head(id), self.lists.edits(id));
        if edits.is_empty() {
            return store.remove(medium, chunk_key(head.pos()), budget);
        }
        if saving.written_bytes.is_none() {
            store.begin(medium, chunk_key(head.pos()), head.bytes, budget)?;
            saving.encoder = Encoder::default();
        }
        let (written, encoder) = (saving.written_bytes.get_or_insert(0), &mut saving.encoder);
        let mut piece = [0; 64];
        loop {
            check(budget)?;
            let (limit, mut len) = (store.step_bytes(budget).min(piece.len()), 0);
            while let Some(token) = piece[len..limit].first_chunk_mut::<MAX_TOKEN_BYTES>()
                && (len == 0 || !budget.is_spent())
            {
                let looked_at = encoder.progress();
                let token_len = match *written + len {
                    0 => Encoder::head(&edits, token),
                    _ => encoder.token(&edits, token),
                };
                budget.spend(7 + 2 * (encoder.progress() - looked_at) as u32);
                if token_len == 0 {
                    break;
                }
                len += token_len;
            }
            if len == 0 {
                store.finish(medium, budget)?;
                saving.written_bytes = None;
                return Ok(());
            }
            store.append(medium, &piece[..len], budget)?;
            *written += len;
        }
    }
}
