//! Turns what C passes into checked references, and lays handles out in lent memory.
//!
//! Each `unsafe` function here needs a pointer that is null, misaligned, or valid for its length.

use crate::in_place::build_in;
use crate::status::{Result, Status};
use core::ffi::{CStr, c_char, c_void};
use core::slice;
use terrella::Budget;

/// The alignment of memory that is lent for a handle. An array of `uint64_t` has it on every console.
pub const TERRELLA_ALIGN: usize = 8;
/// A budget that lets every job run to its end.
pub const TERRELLA_BUDGET_UNLIMITED: u32 = 0xFFFF_FFFF;
/// The budget that keeps a tick within a quarter of a Game Boy Advance frame.
pub const TERRELLA_BUDGET_DEFAULT: u32 = 500;

const _: () = assert!(TERRELLA_BUDGET_DEFAULT == Budget::DEFAULT.units_left());

fn check<T>(pointer: *const T) -> Result {
    match (pointer.is_null(), pointer.is_aligned()) {
        (true, _) => Err(Status::Null),
        (_, false) => Err(Status::Misaligned),
        _ => Ok(()),
    }
}

/// Refuses a length that no buffer can have, such as a negative number that was cast.
fn check_slice<T>(pointer: *const T, len: usize) -> Result {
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

/// What a handle points at.
pub(crate) trait Handle: Sized {
    /// Tells a live one from a closed one, from another kind and from blank memory.
    const TAG: u32;

    unsafe fn get<'a>(handle: *const Self) -> Result<&'a Self> {
        check(handle)?;
        match unsafe { Self::tag(handle).read() } {
            tag if tag == Self::TAG => Ok(unsafe { &*handle }),
            tag if tag == !Self::TAG => Err(Status::InCallback),
            _ => Err(Status::BadHandle),
        }
    }

    unsafe fn get_mut<'a>(handle: *mut Self) -> Result<&'a mut Self> {
        unsafe { Self::get(handle).map(drop).map(|()| &mut *handle) }
    }

    /// Runs a job that calls the game back, while a live handle refuses every call.
    unsafe fn locked<T>(handle: *mut Self, job: impl FnOnce() -> T) -> T {
        unsafe { Self::tag(handle).write(!Self::TAG) };
        let result = job();
        unsafe { Self::tag(handle).write(Self::TAG) };
        result
    }

    /// The tag lies just before the value.
    unsafe fn tag(handle: *const Self) -> *mut u32 {
        unsafe { handle.byte_sub(TERRELLA_ALIGN) }.cast_mut().cast()
    }
}

/// The bytes that [`Arena::take`] uses for a `T`.
pub(crate) const fn bytes_for<T>() -> usize {
    assert!(align_of::<T>() <= TERRELLA_ALIGN);
    size_of::<T>().next_multiple_of(TERRELLA_ALIGN)
}

/// The bytes for a handle to a `T` with a workspace of so many words.
pub(crate) const fn handle_bytes<T>(words: usize) -> usize {
    words.saturating_mul(4).saturating_add(TERRELLA_ALIGN + bytes_for::<T>())
}

/// Lent memory, shared out from the front. Its first part is a handle to a `T`.
pub(crate) struct Arena<T> {
    handle: *mut T,
    rest: *mut u8,
    rest_bytes: usize,
}

impl<T: Handle> Arena<T> {
    /// `needed` covers the handle and everything that will be taken.
    pub unsafe fn new(memory: *mut c_void, bytes: usize, needed: usize) -> Result<Self> {
        check_slice(memory.cast::<u8>(), bytes)?;
        if !memory.addr().is_multiple_of(TERRELLA_ALIGN) {
            return Err(Status::Misaligned);
        }
        let rest_bytes = bytes.checked_sub(handle_bytes::<T>(0)).filter(|_| bytes >= needed);
        let rest_bytes = rest_bytes.ok_or(Status::ShortBuffer)?;
        unsafe {
            // Whatever lived here before is gone, even if setting up fails.
            memory.cast::<u32>().write(0);
            let rest = memory.byte_add(handle_bytes::<T>(0)).cast();
            Ok(Self { handle: memory.byte_add(TERRELLA_ALIGN).cast(), rest, rest_bytes })
        }
    }

    /// Moves a value into the memory.
    pub fn take<U>(&mut self, value: U) -> Result<&'static mut U> {
        let (place, bytes) = (self.rest.cast::<U>(), const { bytes_for::<U>() });
        self.rest_bytes = self.rest_bytes.checked_sub(bytes).ok_or(Status::ShortBuffer)?;
        unsafe {
            self.rest = self.rest.add(bytes);
            place.write(value);
            Ok(&mut *place)
        }
    }

    /// Fills an array in the memory with what `build` makes of each index.
    pub fn take_array<U>(
        &mut self,
        len: u8,
        build: impl Fn(usize) -> U,
    ) -> Result<&'static mut [U]> {
        let (first, len) = (self.rest.cast::<U>(), usize::from(len));
        let bytes = len * const { bytes_for::<U>() };
        self.rest_bytes = self.rest_bytes.checked_sub(bytes).ok_or(Status::ShortBuffer)?;
        unsafe {
            self.rest = self.rest.add(bytes);
            (0..len).for_each(|index| build_in(&mut *first.add(index).cast(), || build(index)));
            Ok(slice::from_raw_parts_mut(first, len))
        }
    }

    /// Copies an array into the memory.
    #[cfg(feature = "net")]
    pub fn take_copy<U: Copy>(&mut self, values: &[U]) -> Result<&'static [U]> {
        let (first, bytes) = (self.rest.cast::<U>(), values.len() * const { bytes_for::<U>() });
        self.rest_bytes = self.rest_bytes.checked_sub(bytes).ok_or(Status::ShortBuffer)?;
        unsafe {
            self.rest = self.rest.add(bytes);
            first.copy_from(values.as_ptr(), values.len());
            Ok(slice::from_raw_parts(first, values.len()))
        }
    }

    /// All that is left.
    pub fn take_words(&mut self) -> &'static mut [u32] {
        let words = core::mem::take(&mut self.rest_bytes) / 4;
        unsafe { slice::from_raw_parts_mut(self.rest.cast(), words) }
    }

    /// Makes the handle live.
    pub fn finish(self, value: T) -> *mut T {
        self.finish_with(|| value)
    }

    /// The same, for a value too large for a console's stack: it is built where it will lie.
    pub fn finish_with(self, build: impl FnOnce() -> T) -> *mut T {
        unsafe {
            build_in(&mut *self.handle.cast(), build);
            T::tag(self.handle).write(T::TAG);
        }
        self.handle
    }
}
