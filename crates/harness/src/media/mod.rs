//! Simulated media that fail as real ones do, and that notice when they are misused.

mod cached;
mod calls;
mod hardware;
mod nor;

pub use hardware::Hardware;

use cached::CachedFile;
use fastrand::Rng;
use nor::Nor;
use std::{cell::RefCell, rc::Rc};
use terrella::medium::{ERASED, MediumError};

/// What goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Everything fails until [`FaultyMedium::restart`].
    PowerCut,
    /// Writes fail until [`FaultyMedium::heal`].
    Full,
    /// One write, erase or sync fails.
    Glitch,
    /// One read fails.
    BadRead,
    /// So many reads in a row fail, wherever they go.
    Outage(u32),
}

impl Fault {
    fn strikes_reads(self) -> bool {
        matches!(self, Self::BadRead | Self::Outage(_))
    }
}

/// The point at which a file's replacement fails, as in a folder or on a disk that will not take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It cannot be made.
    Start,
    /// It cannot grow beyond so many bytes.
    Room(usize),
    /// It cannot be put in the file's place.
    Rename,
}

/// When it goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    /// So many bytes have been written. An erase, a sync and a rename each count as one.
    Bytes(u64),
    /// So many calls have been made that the fault can strike. It strikes at a random byte.
    Calls(u64),
    /// So many syncs have been made, and then so many calls, of which the next sync is the first.
    Syncs(u64, u64),
}

/// What has been done to a medium.
#[derive(Clone, Debug, Default)]
pub struct Wear {
    /// Bytes written.
    pub written_bytes: u64,
    /// Bytes read.
    pub read_bytes: u64,
    /// Syncs and renames.
    pub syncs: u64,
    /// Erases of each sector of a NOR chip.
    pub erases: Vec<u32>,
    /// Attempts to start a file's replacement.
    pub replacements: u64,
    /// Faults that have struck.
    pub faults: u64,
}

#[derive(Clone)]
enum Cells {
    Sram(Vec<u8>),
    Nor(Nor),
    File { save: CachedFile, replacement: Option<CachedFile> },
}

#[derive(Clone)]
struct Device {
    hardware: Hardware,
    cells: Cells,
    rng: Rng,
    armed: Option<(Fault, After)>,
    /// A fault that lasts.
    standing: Option<Fault>,
    has_sync_failed: bool,
    must_be_reopened: bool,
    /// How many more reads fail.
    outage: u32,
    refusal: Option<Refusal>,
    can_truncate: bool,
    wear: Wear,
}

/// A handle to a simulated medium. Clones share it, so a test keeps one while a world has another.
///
/// It panics when it is used as no real one may be, such as by a second write to a word of flash.
#[derive(Clone)]
pub struct FaultyMedium(Rc<RefCell<Device>>);

impl FaultyMedium {
    /// A medium fresh from the factory. The seed decides all that is left to chance.
    pub fn new(hardware: Hardware, seed: u64) -> Self {
        let mut image = vec![ERASED; hardware.geometry().bytes().unwrap_or(0) as usize];
        if let Hardware::Sram(_) = hardware {
            Rng::with_seed(!seed).fill(&mut image);
        }
        Self::holding(hardware, image, seed)
    }

    /// A medium with this content.
    pub fn holding(hardware: Hardware, image: Vec<u8>, seed: u64) -> Self {
        let mut wear = Wear::default();
        let cells = match hardware {
            Hardware::Sram(_) => Cells::Sram(image),
            Hardware::Nor { bytes, sector_bytes, write_bytes }
            | Hardware::Ecc { bytes, sector_bytes, write_bytes } => {
                wear.erases = vec![0; (bytes / sector_bytes) as usize];
                let has_ecc = matches!(hardware, Hardware::Ecc { .. });
                Cells::Nor(Nor::new(image, sector_bytes as usize, write_bytes as usize, has_ecc))
            }
            _ => Cells::File { save: CachedFile::new(image), replacement: None },
        };
        let rng = Rng::with_seed(seed);
        let device = Device {
            hardware,
            cells,
            rng,
            armed: None,
            standing: None,
            has_sync_failed: false,
            must_be_reopened: false,
            outage: 0,
            refusal: None,
            can_truncate: true,
            wear,
        };
        Self(Rc::new(RefCell::new(device)))
    }

    /// An independent copy, whose chances fall differently.
    #[must_use]
    pub fn fork(&self, seed: u64) -> Self {
        Self(Rc::new(RefCell::new(Device { rng: Rng::with_seed(seed), ..self.0.borrow().clone() })))
    }

    /// Makes a fault strike later, in place of any that was armed before.
    pub fn arm(&self, fault: Fault, after: After) {
        self.0.borrow_mut().armed = Some((fault, after));
    }

    /// Disarms the fault, and makes room again on a full medium.
    pub fn heal(&self) {
        let device = &mut *self.0.borrow_mut();
        device.armed = None;
        device.standing.take_if(|fault| *fault == Fault::Full);
    }

    /// Makes every replacement of a file fail from now on, or none.
    pub fn refuse_replacements(&self, refusal: Option<Refusal>) {
        self.0.borrow_mut().refusal = refusal;
    }

    /// Makes a file one of a medium that cannot truncate.
    pub fn refuse_truncation(&self) {
        self.0.borrow_mut().can_truncate = false;
    }

    /// The length of a file's replacement, or 0.
    pub fn replacement_bytes(&self) -> usize {
        match &self.0.borrow().cells {
            Cells::File { replacement: Some(file), .. } => file.visible.len(),
            _ => 0,
        }
    }

    /// Makes the word of flash at this offset unreadable until it is erased.
    pub fn spoil_word(&self, offset: usize) {
        let Cells::Nor(nor) = &mut self.0.borrow_mut().cells else { panic!("not flash") };
        nor.spoil_word(offset);
    }

    /// Whether the power has been cut.
    pub fn is_off(&self) -> bool {
        self.0.borrow().standing == Some(Fault::PowerCut)
    }

    /// Whether a sync has failed since the last restart.
    pub fn has_sync_failed(&self) -> bool {
        self.0.borrow().has_sync_failed
    }

    /// Whether that was one of a chip or of a replacement, after which a store gives up.
    pub fn must_be_reopened(&self) -> bool {
        self.0.borrow().must_be_reopened
    }

    /// Cuts the power, if it is still on, and brings it back.
    pub fn restart(&self) {
        let device = &mut *self.0.borrow_mut();
        (device.armed, device.standing, device.has_sync_failed) = (None, None, false);
        device.must_be_reopened = false;
        device.outage = 0;
        let rng = &mut device.rng;
        match &mut device.cells {
            Cells::Sram(_) => {}
            Cells::Nor(nor) => nor.lose_power(rng),
            Cells::File { save, replacement } => {
                save.lose_power(rng);
                replacement.take_if(|_| rng.bool());
                replacement.iter_mut().for_each(|file| file.lose_power(rng));
            }
        }
    }

    /// Its bytes as they read now.
    pub fn image(&self) -> Vec<u8> {
        self.0.borrow().cells.bytes().to_vec()
    }

    /// What kind it is.
    pub fn hardware(&self) -> Hardware {
        self.0.borrow().hardware
    }

    /// What has been done to it.
    pub fn wear(&self) -> Wear {
        self.0.borrow().wear.clone()
    }

    /// How many faults have struck.
    pub fn faults(&self) -> u64 {
        self.0.borrow().wear.faults
    }

    /// Flips stored bits.
    pub fn flip(&self, offset: usize, bits: u8) {
        match &mut self.0.borrow_mut().cells {
            Cells::Sram(bytes) | Cells::Nor(Nor { bytes, .. }) => bytes[offset] ^= bits,
            Cells::File { save, .. } => save.flip(offset, bits),
        }
    }
}

impl Cells {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Sram(bytes) | Self::Nor(Nor { bytes, .. }) => bytes,
            Self::File { save, .. } => &save.visible,
        }
    }
}

impl Device {
    /// If a fault strikes within this call of so many bytes: which, and after how many of them.
    fn strike(
        &mut self,
        bytes: usize,
        can_strike: impl Fn(Fault) -> bool,
    ) -> Option<(Fault, usize)> {
        let (fault, after) = self.armed.as_mut().filter(|(fault, _)| can_strike(*fault))?;
        let (left, cost) = match after {
            After::Bytes(left) => (left, bytes as u64),
            After::Calls(left) => (left, 1),
            After::Syncs(..) => return None,
        };
        if *left >= cost {
            *left -= cost;
            return None;
        }
        let struck = match *after {
            After::Bytes(left) => (*fault, left as usize),
            _ => (*fault, self.rng.usize(..bytes.max(1))),
        };
        self.armed = None;
        self.wear.faults += 1;
        if matches!(struck.0, Fault::PowerCut | Fault::Full) {
            self.standing = Some(struck.0);
        }
        Some(struck)
    }

    /// Whether a fault strikes this erase, sync or rename.
    fn is_struck(&mut self) -> bool {
        self.strike(1, |fault| matches!(fault, Fault::PowerCut | Fault::Glitch)).is_some()
    }

    /// Whether a fault strikes this sync or rename.
    fn is_sync_struck(&mut self) -> bool {
        if let Some((fault, After::Syncs(syncs, calls))) = self.armed {
            let after =
                syncs.checked_sub(1).map_or(After::Calls(calls), |left| After::Syncs(left, calls));
            self.armed = Some((fault, after));
        }
        let is_struck = self.is_struck();
        self.wear.syncs += 1;
        self.has_sync_failed |= is_struck;
        is_struck
    }

    fn check_power(&self, error: MediumError) -> Result<(), MediumError> {
        if self.standing == Some(Fault::PowerCut) { Err(error) } else { Ok(()) }
    }
}
