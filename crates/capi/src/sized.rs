//! Structs that may grow. Each begins with its size, so that a game which was built against a shorter
//! one goes on working with a newer shared library.
//!
//! A new field goes at the end, beyond the padding of the last release's struct, and 0 in it has to
//! mean what that release did.

use crate::memory::{call, value};
use crate::status::{Result, Status};
use core::{mem::MaybeUninit, ops::Range};

/// A struct whose first field is its size.
///
/// # Safety
///
/// It is `repr(C)` and begins with a `u32`, and all its fields may be zeros.
pub(crate) unsafe trait Growing {
    /// Bit n says whether a struct of 4 × n bytes ends between two fields, or with the last.
    const SIZES: u64;
    /// What a size of 0 stands for in a struct that the game has filled in. With 0 here it is refused.
    const UNSTATED_BYTES: usize = 0;
}

/// Implements [`Growing`] for a struct, given all of its fields after `size`.
macro_rules! growing {
    ($name:ident: $($field:ident)+ $(, unstated = $unstated:expr)?) => {
        unsafe impl $crate::sized::Growing for $name {
            const SIZES: u64 = {
                // A field that is missing from the list does not compile.
                let _ = |$name { size: _, $($field: _),+ }: $name| ();
                $crate::sized::whole_sizes::<$name>(&[$($crate::sized::extent(
                    core::mem::offset_of!($name, $field),
                    |it: &$name| &it.$field,
                )),+])
            };
            $(const UNSTATED_BYTES: usize = $unstated;)?
        }
    };
}
pub(crate) use growing;

/// The bytes of a field. The function is there only for the field's type.
pub(crate) const fn extent<T, Field>(offset: usize, _: fn(&T) -> &Field) -> Range<usize> {
    offset..offset + size_of::<Field>()
}

/// The value of [`Growing::SIZES`] for a struct with these fields.
pub(crate) const fn whole_sizes<T>(mut fields: &[Range<usize>]) -> u64 {
    let (mut sizes, mut bytes) = (0, 8);
    while bytes <= size_of::<T>() {
        while let [first, rest @ ..] = fields
            && first.end <= bytes
        {
            fields = rest;
        }
        let cuts_a_field = matches!(fields, [first, ..] if first.start < bytes);
        sizes |= (!cuts_a_field as u64) << (bytes / 4);
        bytes += 4;
    }
    sizes
}

unsafe fn stated_bytes<T: Growing>(pointer: *const T, unstated: usize) -> Result<usize> {
    // A shorter struct may lack the field that gives this one its alignment.
    let stated = *unsafe { value(pointer.cast::<u32>()) }? as usize;
    let bytes = if stated == 0 { unstated } else { stated };
    let is_possible =
        bytes <= size_of::<T>() && bytes.is_multiple_of(4) && T::SIZES >> (bytes / 4) & 1 != 0;
    if is_possible { Ok(bytes) } else { Err(Status::WrongSize) }
}

/// A copy of the game's struct, with zeros in the fields that it lacks.
pub(crate) unsafe fn read<T: Growing>(pointer: *const T) -> Result<T> {
    let mut copy = MaybeUninit::<T>::zeroed();
    unsafe {
        let bytes = stated_bytes(pointer, T::UNSTATED_BYTES)?;
        copy.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(pointer.cast(), bytes);
        Ok(copy.assume_init())
    }
}

/// The body of a function whose result is such a struct. It writes the fields that the game's has,
/// and leaves its size.
pub(crate) unsafe fn answer<T: Growing>(out: *mut T, body: impl FnOnce() -> Result<T>) -> Status {
    call(|| unsafe {
        let (bytes, result) = (stated_bytes(out, 0)?, body()?);
        let fields = (&raw const result).cast::<u8>().add(4);
        out.cast::<u8>().add(4).copy_from_nonoverlapping(fields, bytes - 4);
        Ok(())
    })
}
