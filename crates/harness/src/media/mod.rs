//! Simulated media that fail as real ones do, and that notice when they are misused.

mod cached;
mod nor;

use cached::CachedFile;
use fastrand::Rng;
use nor::Nor;
use std::{cell::RefCell, fmt, rc::Rc};
use terrella::{
    Progress,
    medium::{ERASED, Geometry, Medium, MediumError, REPLACEMENT_OFFSET, Speed},
};

/// A kind of medium.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardware {
    /// Battery SRAM of this size, which starts with garbage.
    Sram(u32),
    /// A file of this fixed size, whose unsynced writes land in any order.
    FixedFile(u32),
    /// NOR flash with a polled erase.
    Nor {
        /// Its size.
        bytes: u32,
        /// What one erase clears.
        sector_bytes: u32,
        /// The size of a word.
        write_bytes: u32,
    },
    /// A growing file.
    File,
}

impl Hardware {
    /// What the store is told.
    pub fn geometry(self) -> Geometry {
        match self {
            Self::Sram(bytes) | Self::FixedFile(bytes) => Geometry::Sram { bytes },
            Self::Nor { bytes, sector_bytes, write_bytes } => {
                Geometry::Nor { bytes, sector_bytes, write_bytes }
            }
            Self::File => Geometry::File,
        }
    }
}

impl From<Geometry> for Hardware {
    fn from(geometry: Geometry) -> Self {
        match geometry {
            Geometry::Sram { bytes } => Self::Sram(bytes),
            Geometry::Nor { bytes, sector_bytes, write_bytes } => {
                Self::Nor { bytes, sector_bytes, write_bytes }
            }
            Geometry::File => Self::File,
        }
    }
}

impl fmt::Display for Hardware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sram(bytes) => write!(f, "SRAM of {bytes} B"),
            Self::FixedFile(bytes) => write!(f, "fixed file of {bytes} B"),
            Self::Nor { bytes, sector_bytes, write_bytes } => {
                write!(f, "NOR of {bytes} B (sector {sector_bytes}, word {write_bytes})")
            }
            Self::File => write!(f, "file"),
        }
    }
}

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
            Hardware::Nor { bytes, sector_bytes, write_bytes } => {
                wear.erases = vec![0; (bytes / sector_bytes) as usize];
                Cells::Nor(Nor::new(image, sector_bytes as usize, write_bytes as usize))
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

    /// Whether the power has been cut.
    pub fn is_off(&self) -> bool {
        self.0.borrow().standing == Some(Fault::PowerCut)
    }

    /// Whether a sync has failed since the last restart.
    pub fn has_sync_failed(&self) -> bool {
        self.0.borrow().has_sync_failed
    }

    /// Cuts the power, if it is still on, and brings it back.
    pub fn restart(&self) {
        let device = &mut *self.0.borrow_mut();
        (device.armed, device.standing, device.has_sync_failed) = (None, None, false);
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

impl Medium for FaultyMedium {
    fn geometry(&self) -> Geometry {
        self.hardware().geometry()
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Read)?;
        if device.strike(into.len(), |fault| fault == Fault::BadRead).is_some() {
            into.fill(0x5A);
            return Err(MediumError::Read);
        }
        device.wear.read_bytes += into.len() as u64;
        let (bytes, at) = match (&device.cells, offset.checked_sub(REPLACEMENT_OFFSET)) {
            (Cells::File { replacement, .. }, Some(at)) => {
                (replacement.as_ref().map_or(&[][..], |file| &file.visible), at)
            }
            (cells, _) => (cells.bytes(), offset),
        };
        if let Cells::Nor(nor) = &device.cells {
            nor.assert_idle();
        }
        let span = bytes.get(at as usize..at as usize + into.len());
        assert!(span.is_some() || offset == REPLACEMENT_OFFSET, "read past the end, at {offset}");
        into.copy_from_slice(span.ok_or(MediumError::Read)?);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Write)?;
        let struck = match device.standing {
            Some(fault) => Some((fault, 0)),
            None => device.strike(bytes.len(), |fault| fault != Fault::BadRead),
        };
        let landed = &bytes[..struck.map_or(bytes.len(), |(_, landed)| landed)];
        let is_torn = struck.is_some_and(|(fault, _)| fault != Fault::Full);
        device.wear.written_bytes += landed.len() as u64;
        let at = offset as usize;
        match (&mut device.cells, offset.checked_sub(REPLACEMENT_OFFSET)) {
            (Cells::Sram(cells), _) => {
                let span = &mut cells[at..at + bytes.len()];
                span[..landed.len()].copy_from_slice(landed);
                if is_torn && device.rng.bool() {
                    span[landed.len()] = device.rng.u8(..);
                }
            }
            (Cells::Nor(nor), _) => {
                nor.program(at, bytes, landed.len(), is_torn.then_some(&mut device.rng));
            }
            (Cells::File { replacement, .. }, Some(at)) => {
                replacement.as_mut().expect("a replacement was started").write(at as usize, landed);
            }
            (Cells::File { save, .. }, None) => save.write(at, landed),
        }
        match struck {
            None => Ok(()),
            Some((Fault::Full, _)) => Err(MediumError::Full),
            Some(_) => Err(MediumError::Write),
        }
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Erase)?;
        let is_struck = device.is_struck();
        let progress = match &mut device.cells {
            Cells::Nor(nor) => {
                let progress = nor.erase(sector_offset as usize, is_struck, &mut device.rng);
                let sector = sector_offset as usize / nor.sector_bytes;
                device.wear.erases[sector] += u32::from(progress.is_done());
                progress
            }
            Cells::File { replacement, .. } if sector_offset == REPLACEMENT_OFFSET => {
                *replacement = Some(CachedFile::new(Vec::new()));
                Progress::Done(())
            }
            _ => panic!("erased at {sector_offset} on a medium without sectors"),
        };
        if is_struck { Err(MediumError::Erase) } else { Ok(progress) }
    }

    fn sync(&mut self) -> Result<(), MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Sync)?;
        let is_struck = device.is_sync_struck();
        if let Cells::File { save, .. } = &mut device.cells {
            save.sync(is_struck.then_some(&mut device.rng));
        }
        if is_struck { Err(MediumError::Sync) } else { Ok(()) }
    }

    fn speed(&self) -> Speed {
        match self.hardware() {
            // As on a Game Boy Advance cartridge.
            Hardware::Nor { write_bytes: 1, .. } => {
                Speed { write_cycles_per_byte: 400, ..Speed::SRAM }
            }
            _ => Speed::SRAM,
        }
    }

    fn file_bytes(&mut self) -> Result<u32, MediumError> {
        let device = self.0.borrow();
        device.check_power(MediumError::Read)?;
        Ok(device.cells.bytes().len() as u32)
    }

    fn replace_file(&mut self) -> Result<(), MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Sync)?;
        let is_struck = device.is_sync_struck();
        let Cells::File { save, replacement } = &mut device.cells else { panic!("not a file") };
        let mut file = replacement.take().expect("a replacement was started");
        file.sync(None);
        if !is_struck {
            *save = file;
            return Ok(());
        }
        if device.rng.bool() {
            save.be_replaced_on_disk(&file);
        }
        *replacement = Some(file);
        Err(MediumError::Sync)
    }
}
