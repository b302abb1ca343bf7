//! Lays handles out in lent memory, and tells live ones from the rest.

use crate::in_place::build_in;
use crate::memory::{check, check_slice};
use crate::status::{Result, Status};
use core::ffi::c_void;
use core::slice;

/// The alignment of memory that is lent for a handle. An array of `uint64_t` has it on every console.
pub const TERRELLA_ALIGN: usize = 8;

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
