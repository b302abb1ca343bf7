//! Packets over a stream of bytes, such as a serial line or TCP.

use crate::handle::{Arena, Handle, handle_bytes};
use crate::memory::{answer, array, array_mut};
use crate::status::{Status, TerrellaStatus};
use core::ffi::c_void;
use terrella_net::frame::{self, Reader};

/// Finds the packets in a stream of bytes. After a lost or wrong byte it drops the packet that was hit,
/// and finds the next.
pub struct TerrellaFrameReader(Reader<'static>);

impl Handle for TerrellaFrameReader {
    const TAG: u32 = u32::from_le_bytes(*b"TrFr");
}

/// A packet that lies in a reader until its next byte.
#[repr(C)]
pub struct TerrellaPacket {
    pub bytes: *const u8,
    pub length: usize,
}

/// The most bytes in the frame of a packet of this length.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_frame_bytes(packet_bytes: u16) -> usize {
    frame::bytes_for(packet_bytes.into())
}

/// Writes a packet's frame, for a transport that carries a stream of bytes. `capacity` is at least
/// `terrella_frame_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_frame_write(
    packet: *const c_void,
    packet_length: usize,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(length, || {
            frame::write(array(packet.cast(), packet_length)?, array_mut(into.cast(), capacity)?)
                .ok_or(Status::ShortBuffer)
        })
    }
}

/// The memory that a reader of packets up to this length needs.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_frame_reader_bytes(packet_bytes: u16) -> usize {
    handle_bytes::<TerrellaFrameReader>(terrella_frame_bytes(packet_bytes).div_ceil(4))
}

/// Sets a reader up in `memory`. It needs no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_frame_reader_new(
    memory: *mut c_void,
    bytes: usize,
    packet_bytes: u16,
    reader: *mut *mut TerrellaFrameReader,
) -> TerrellaStatus {
    unsafe {
        answer(reader, || {
            let mut arena = Arena::new(memory, bytes, terrella_frame_reader_bytes(packet_bytes))?;
            let reader = Reader::new(bytemuck::cast_slice_mut(arena.take_words()));
            Ok(arena.finish(TerrellaFrameReader(reader)))
        })
    }
}

/// Takes the stream's next byte. It gives `TERRELLA_STATUS_NOT_FOUND` unless that ends an unharmed packet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_frame_reader_push(
    reader: *mut TerrellaFrameReader,
    byte: u8,
    packet: *mut TerrellaPacket,
) -> TerrellaStatus {
    unsafe {
        answer(packet, || {
            let found =
                TerrellaFrameReader::get_mut(reader)?.0.push(byte).ok_or(Status::NotFound)?;
            Ok(TerrellaPacket { bytes: found.as_ptr(), length: found.len() })
        })
    }
}
