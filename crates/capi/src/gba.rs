//! The Game Boy Advance's save chips and link cable. A console has one of each, so their drivers are
//! the library's only global state on bare metal.

use crate::medium::{TerrellaIo, TerrellaMedium, TerrellaMediumKind};
use crate::memory::{array, buffer, call, one_of, value_mut};
use crate::sized;
use crate::status::{Result, Status, TerrellaStatus};
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::slice;
use terrella::Progress;
use terrella::medium::{Geometry, Medium, MediumError};
use terrella_gba_link::{Link, SendError, Timer};
use terrella_gba_save::{Flash, FlashError, FlashSize, Sram};

/// The longest packet on the link cable.
pub const TERRELLA_GBA_PACKET_BYTES: usize = 256;

const _: () = assert!(TERRELLA_GBA_PACKET_BYTES == terrella_gba_link::MAX_PACKET_BYTES);

// These begin as zeros, so that they can lie in the external RAM.
static mut SRAM: MaybeUninit<Sram> = MaybeUninit::zeroed();
static mut FLASH: MaybeUninit<Flash> = MaybeUninit::zeroed();
static mut LINK: MaybeUninit<Link> = MaybeUninit::zeroed();
static mut IS_LINK_OPEN: bool = false;

fn code(outcome: core::result::Result<Progress, MediumError>) -> i32 {
    (match outcome {
        Ok(Progress::Done(())) => TerrellaIo::Done,
        Ok(Progress::Pending) => TerrellaIo::Pending,
        Err(MediumError::Full) => TerrellaIo::Full,
        Err(_) => TerrellaIo::Failed,
    }) as i32
}

unsafe extern "C" fn read<M: Medium>(chip: *mut c_void, at: u32, into: *mut u8, len: usize) -> i32 {
    code(
        unsafe { (*chip.cast::<M>()).read(at, slice::from_raw_parts_mut(into, len)) }
            .map(Progress::Done),
    )
}

unsafe extern "C" fn write<M: Medium>(
    chip: *mut c_void,
    at: u32,
    bytes: *const u8,
    len: usize,
) -> i32 {
    code(
        unsafe { (*chip.cast::<M>()).write(at, slice::from_raw_parts(bytes, len)) }
            .map(Progress::Done),
    )
}

unsafe extern "C" fn erase<M: Medium>(chip: *mut c_void, at: u32) -> i32 {
    code(unsafe { (*chip.cast::<M>()).erase(at) })
}

/// Moves a driver to its static, and gives the callbacks that reach it there.
unsafe fn medium_of<M: Medium>(chip: M, place: *mut MaybeUninit<M>) -> TerrellaMedium {
    let (kind, [bytes, sector_bytes, write_bytes]) = match chip.geometry() {
        Geometry::Nor { bytes, sector_bytes, write_bytes } => {
            (TerrellaMediumKind::Nor, [bytes, sector_bytes, write_bytes])
        }
        Geometry::Sram { bytes } => (TerrellaMediumKind::Sram, [bytes, 0, 0]),
        Geometry::File => unreachable!("a cartridge has a chip"),
    };
    let speed = chip.speed();
    unsafe { place.write(MaybeUninit::new(chip)) };
    TerrellaMedium {
        size: size_of::<TerrellaMedium>() as u32,
        kind: kind as u8,
        bytes,
        sector_bytes,
        write_bytes,
        read_cycles_per_byte: speed.read_cycles_per_byte,
        write_cycles_per_byte: speed.write_cycles_per_byte,
        context: place.cast(),
        read: Some(read::<M>),
        write: Some(write::<M>),
        erase: Some(erase::<M>),
        sync: None,
        file_bytes: None,
        replace_file: None,
        truncate_file: None,
    }
}

unsafe fn flash_medium(chip: core::result::Result<Flash, FlashError>) -> Result<TerrellaMedium> {
    Ok(unsafe { medium_of(chip.map_err(|_| Status::WrongChip)?, &raw mut FLASH) })
}

/// The 32 KiB of SRAM or FRAM on a Game Boy Advance's cartridge. Only the library for that console has
/// the `terrella_gba_` calls. Call just the one of these three that names the cartridge's chip: it links
/// the text by which emulators tell the chip, and flash commands would harm a save in SRAM.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_gba_sram(medium: *mut TerrellaMedium) -> TerrellaStatus {
    unsafe { sized::answer(medium, || Ok(medium_of(Sram::new(), &raw mut SRAM))) }
}

/// A cartridge's 64 KiB of flash, or `TERRELLA_STATUS_WRONG_CHIP`. Call it while no world is open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_gba_flash64(medium: *mut TerrellaMedium) -> TerrellaStatus {
    unsafe { sized::answer(medium, || flash_medium(Flash::new(FlashSize::Kib64))) }
}

/// Like `terrella_gba_flash64`, for a chip of 128 KiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_gba_flash128(medium: *mut TerrellaMedium) -> TerrellaStatus {
    unsafe { sized::answer(medium, || flash_medium(Flash::new(FlashSize::Kib128))) }
}

fn link() -> Result<&'static mut Link> {
    // The console has one thread, and its interrupt does not touch these two.
    unsafe { IS_LINK_OPEN.then(|| &mut *(&raw mut LINK).cast()).ok_or(Status::LinkClosed) }
}

/// Starts the link cable's driver, anew if it was open. It takes the serial port and one of the timers 0
/// to 3, and enables their interrupts. The cable may come later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_gba_link_open(timer: u8) -> TerrellaStatus {
    call(|| unsafe {
        let timer = one_of(&[Timer::Zero, Timer::One, Timer::Two, Timer::Three], timer)?;
        terrella_gba_link_close();
        LINK = MaybeUninit::new(Link::open(timer));
        IS_LINK_OPEN = true;
        Ok(())
    })
}

/// Switches the port, the timer and their interrupts off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_gba_link_close() {
    if let Ok(link) = link() {
        unsafe {
            IS_LINK_OPEN = false;
            core::ptr::drop_in_place(link);
        }
    }
}

/// For the game's interrupt handler, with the bits of `IF` that it has acknowledged. It ignores those of
/// others, and all while the link is closed. No call may interrupt another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_gba_link_interrupt(flags: u16) {
    unsafe { terrella_gba_link::on_interrupt(flags) }
}

/// Queues a packet of at most `TERRELLA_GBA_PACKET_BYTES`. It arrives whole and in order, or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_gba_link_send(
    packet: *const c_void,
    length: usize,
) -> TerrellaStatus {
    call(|| {
        link()?.send(unsafe { array(packet.cast(), length) }?).map_err(|error| match error {
            SendError::TooLong => Status::BadArgument,
            SendError::Full => Status::LinkFull,
            _ => Status::Other,
        })
    })
}

/// Takes the next packet that has arrived, or gives `TERRELLA_STATUS_NOT_FOUND`. One that is longer than
/// `capacity` is lost, and only sets `*length`. Those of half a second are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_gba_link_receive(
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    call(|| {
        let (into, length) =
            unsafe { (buffer(into.cast(), capacity, capacity)?, value_mut(length)?) };
        let packet = link()?.receive().ok_or(Status::NotFound)?;
        *length = packet.len();
        into.get_mut(..packet.len()).ok_or(Status::ShortBuffer)?.copy_from_slice(packet);
        Ok(())
    })
}

/// Whether the other console has been heard within the last quarter of a second.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_gba_link_is_connected() -> bool {
    link().is_ok_and(|link| link.is_connected())
}

/// Whether this console has the cable's small plug. While connected, exactly one of the two has.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_gba_link_is_parent() -> bool {
    link().is_ok_and(|link| link.is_parent())
}

/// The bytes that have yet to go out, with six for each packet. About 70 go in a frame.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_gba_link_waiting_bytes() -> usize {
    link().map_or(0, |link| link.waiting_bytes())
}

/// How many packets have arrived damaged, and were dropped.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_gba_link_damaged_packets() -> u32 {
    link().map_or(0, |link| link.damaged_packets())
}
