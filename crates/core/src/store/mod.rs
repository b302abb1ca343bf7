//! A transactional log of keys and bytes, the same on every medium.
//!
//! A commit takes records in the order of their keys and makes all of them durable together. Reads
//! see only the last finished commit. After a power cut at any byte, the medium mounts as exactly
//! that commit or exactly the interrupted one. docs/save-format.md describes the bytes.
//!
//! The log is a *base*, which a compaction wrote in the order of keys, and a *tail*, which commits
//! have appended since. Memory holds the tail's keys and a few positions in the base.
//!
//! Every call that takes a [`Budget`](crate::Budget) stops within it, with [`Halt::Pending`].
//!
//! ```
//! use terrella::{Budget, SAVE_FORMAT, medium::Sram, store::{Key, Store, index_words}};
//!
//! let (mut chip, mut index) = ([0; 1024], [0; index_words(8)]);
//! let (medium, budget) = (&mut Sram::new(&mut chip), &mut { Budget::UNLIMITED });
//! let mut store = Store::new(&mut index, SAVE_FORMAT);
//! store.mount(medium, budget)?;
//! store.begin_commit(1, 5)?;
//! store.put(medium, Key::new(0, 7), b"seven")?;
//! store.commit(medium, budget)?;
//!
//! let mut bytes = [0; 16];
//! assert_eq!(store.get(medium, Key::new(0, 7), &mut bytes)?, Some(5));
//! # Ok::<(), terrella::StoreError>(())
//! ```

mod audit;
mod bank;
mod base;
mod body;
mod checksum;
mod commit;
mod erase;
mod error;
mod fences;
mod frame;
mod index;
mod key;
mod layout;
mod log;
mod mount;
mod pack;
mod read;
mod route;
mod stage;
mod tail;
mod units;
mod walk;
mod writer;

pub use audit::{Audit, Damage};
pub use error::{Halt, Step, StoreError};
pub use index::index_words;
pub use key::Key;
pub use layout::identify;
pub use mount::{Mounted, State};
pub use read::{Keys, Reader, Record};

use frame::Stamp;
use index::Index;
use log::{Io, Log, SPARE};

/// The one job that changes the store, and how far it has come.
enum Job {
    Idle,
    Mount(mount::Mounting),
    Commit(commit::Commit),
    Erase { at: u32 },
}

/// The state of one mounted log. The medium is lent to each call, and must be the same each time.
#[repr(C)]
pub struct Store<'a> {
    volume: Volume<'a>,
    job: Job,
}

/// The medium as the last finished commit left it, and what the next commit has to mind.
// Thumb reaches only the first bytes of a struct in one instruction, so small fields go first.
#[repr(C)]
struct Volume<'a> {
    /// `None` until a mount has finished.
    state: Option<State>,
    /// Whether nothing more may be appended to the active bank.
    must_compact: bool,
    is_compaction_requested: bool,
    /// Whether bytes of an unfinished commit may lie after the end of the log.
    has_torn_tail: bool,
    /// Whether a file should be compacted, though it can still be appended to.
    is_untidy: bool,
    /// Whether nothing has been committed to this flash since it was mounted.
    needs_resume: bool,
    /// Whether the active bank has a blank frame after its head, to void it by.
    can_void: bool,
    is_salvaging: bool,
    /// This is never cleared, since a medium may go on to show bytes that it has lost.
    has_given_up: bool,
    newest_version: u16,
    /// The format version that the next commit gives the save.
    next_version: u16,
    /// What the last commit mark says.
    stamp: Stamp,
    /// The cost of all records.
    used_bytes: u32,
    /// A file whose compaction has failed is not tried again until it is this long.
    tidy_from: u32,
    log: Log,
    index: Index<'a>,
    /// Damage to the active bank's head, and to its end.
    bank_damage: [Option<Damage>; 2],
}

impl<'a> Store<'a> {
    /// A store that is yet to be mounted. It refuses saves of a format above `newest_version`, and
    /// gives that version to a new one. [`index_words`] sizes the index, which may hold anything.
    pub const fn new(index: &'a mut [u32], newest_version: u16) -> Self {
        let volume = Volume {
            state: None,
            must_compact: false,
            is_compaction_requested: false,
            has_torn_tail: false,
            is_untidy: false,
            needs_resume: false,
            can_void: false,
            is_salvaging: false,
            has_given_up: false,
            newest_version,
            next_version: newest_version,
            stamp: Stamp { version: newest_version, shape: 0, generation: 0 },
            used_bytes: 0,
            tidy_from: 0,
            log: Log::new(),
            index: Index::new(index),
            bank_damage: [None; 2],
        };
        Self { volume, job: Job::Idle }
    }

    /// What a record of so many bytes takes of the capacity. It never falls as `bytes` grows.
    pub fn cost(&self, key: Key, bytes: u32) -> u32 {
        self.volume.log.layout.cost(key, bytes)
    }

    /// No commit of format 3 or later fails with [`StoreError::Full`] if the records after it
    /// [`cost`](Self::cost) at most this together. Nor does one if they would have fitted format 2.
    pub fn capacity_bytes(&self) -> u32 {
        self.volume.log.layout.capacity_bytes()
    }

    /// The [`cost`](Self::cost) of all committed records.
    pub const fn used_bytes(&self) -> u32 {
        self.volume.used_bytes
    }

    /// The bytes that this store has written to its medium.
    pub const fn written_bytes(&self) -> u64 {
        self.volume.log.written_bytes
    }

    /// Gives the save another format version, together with the next commit. Call it before that
    /// commit's first record.
    pub fn set_version(&mut self, version: u16) {
        self.volume.next_version = version;
    }

    /// Makes the next commit a compaction, even if it has no records.
    pub fn request_compaction(&mut self) {
        self.volume.is_compaction_requested = true;
    }

    /// Allows writes to a damaged save, and makes the next commit a compaction that checks every
    /// record and leaves out what [`next_damage`](Self::next_damage) lists as lost.
    pub fn begin_salvage(&mut self) {
        self.volume.is_salvaging = true;
        self.request_compaction();
    }
}

impl Volume<'_> {
    /// Drops all that is known of the medium.
    fn forget(&mut self, io: &Io) -> Step {
        self.index.clear();
        (self.state, self.bank_damage) = (None, [None; 2]);
        (self.log.bank_flip, self.log.end, self.used_bytes, self.tidy_from) = (0, 0, 0, 0);
        (self.must_compact, self.is_compaction_requested) = (false, false);
        (self.has_torn_tail, self.is_untidy, self.needs_resume) = (false, false, false);
        (self.can_void, self.is_salvaging) = (false, false);
        self.log.attach(io)
    }

    /// A first save is a compaction of nothing into the first bank.
    fn start_empty(&mut self) {
        let (version, shape) = (self.newest_version, self.log.layout.shape);
        (self.stamp, self.next_version) = (Stamp { version, shape, generation: 0 }, version);
        (self.log.bank_flip, self.must_compact) = (SPARE, true);
    }
}
