//! Turns what C passes into checked references.
//!
//! Each `unsafe` function here needs a pointer that is null, misaligned, or valid for its length.

use crate::status::{Result, Status};
use core::ffi::{CStr, c_char, c_void};
use core::slice;
use terrella::Budget;

/// A budget that lets every job run to its end.
pub const TERRELLA_BUDGET_UNLIMITED: u32 = 0xFFFF_FFFF;
/// The budget that keeps a tick within a quarter of a Game Boy Advance frame.
pub const TERRELLA_BUDGET_DEFAULT: u32 = 500;

const _: () = assert!(TERRELLA_BUDGET_DEFAULT == Budget::DEFAULT.units_left());

pub(crate) fn check<T>(pointer: *const T) -> Result {
    match (pointer.is_null(), pointer.is_aligned()) {
        (true, _) => Err(Status::Null),
        (_, false) => Err(Status::Misaligned),
        _ => Ok(()),
    }
}

/// Refuses a length that no buffer can have, such as a negative number that was cast.
pub(crate) fn check_slice<T>(pointer: *const T, len: usize) -> Result {
    check(pointer)?;
    if len <= isize::MAX as usize / size_of::<T>() { Ok(()) } else { Err(Status::BadArgument) }
}

pub(crate) unsafe fn value<'a, T>(pointer: *const T) -> Result<&'a T> {
    check(pointer).map(|()| unsafe { &*pointer })
}

pub(crate) unsafe fn value_mut<'a, T>(pointer: *mut T) -> Result<&'a mut T> {
    check(pointer).map(|()| unsafe { &mut *pointer })
}

pub(crate) unsafe fn array<'a, T>(pointer: *const T, len: usize) -> Result<&'a [T]> {
    if len == 0 {
        return Ok(&[]);
    }
    check_slice(pointer, len).map(|()| unsafe { slice::from_raw_parts(pointer, len) })
}

pub(crate) unsafe fn array_mut<'a, T>(pointer: *mut T, len: usize) -> Result<&'a mut [T]> {
    if len == 0 {
        return Ok(&mut []);
    }
    check_slice(pointer, len).map(|()| unsafe { slice::from_raw_parts_mut(pointer, len) })
}

/// The first `needed` elements of a buffer that has `capacity`.
pub(crate) unsafe fn buffer<'a, T>(
    pointer: *mut T,
    capacity: usize,
    needed: usize,
) -> Result<&'a mut [T]> {
    unsafe { array_mut(pointer, capacity) }?.get_mut(..needed).ok_or(Status::ShortBuffer)
}

/// Counts all that it is given, and writes as many as fit.
pub(crate) struct Listing<'a, T> {
    out: &'a mut [T],
    pub count: usize,
}

impl<T> Listing<'_, T> {
    pub unsafe fn new(pointer: *mut T, capacity: usize) -> Result<Self> {
        Ok(Self { out: unsafe { array_mut(pointer, capacity) }?, count: 0 })
    }

    pub fn push(&mut self, entry: T) {
        if let Some(out) = self.out.get_mut(self.count) {
            *out = entry;
        }
        self.count += 1;
    }
}

/// Hands out bytes that `read` copies as far as its buffer reaches, and whose length it gives.
///
/// They are measured first, so that a buffer that is too short stays as it was.
pub(crate) unsafe fn read_out(
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
    read: &mut dyn FnMut(&mut [u8]) -> Result<Option<usize>>,
) -> Result {
    let length = unsafe { value_mut(length) }?;
    *length = read(&mut [])?.ok_or(Status::NotFound)?;
    read(unsafe { buffer(into.cast(), capacity, *length) }?).map(drop)
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Result<&'a str> {
    check(pointer)?;
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| Status::BadText)
}

/// A text with its NUL, in an array that is longer than any such text.
pub(crate) fn c_text<const N: usize>(text: &str) -> [c_char; N] {
    let mut chars = [0; N];
    for (char, byte) in chars.iter_mut().take(N - 1).zip(text.bytes()) {
        *char = byte as c_char;
    }
    chars
}

/// The value of an enumeration that C gave by its number.
pub(crate) fn one_of<T: Copy>(values: &[T], number: u8) -> Result<T> {
    values.get(usize::from(number)).copied().ok_or(Status::BadArgument)
}

/// The body of a function without a result.
pub(crate) fn call(body: impl FnOnce() -> Result) -> Status {
    body().err().unwrap_or(Status::Ok)
}

/// The body of a function with one result. A bad `out` is refused before anything is done.
pub(crate) unsafe fn answer<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> Status {
    call(|| check(out).and_then(|()| body()).map(|value| unsafe { out.write(value) }))
}

/// Runs `job` within the units in `*units`, and leaves there those that remain.
pub(crate) unsafe fn budgeted<T>(units: *mut u32, job: impl FnOnce(&mut Budget) -> T) -> Result<T> {
    let units = unsafe { value_mut(units) }?;
    let mut budget = Budget::new(*units);
    let result = job(&mut budget);
    *units = budget.units_left();
    Ok(result)
}
