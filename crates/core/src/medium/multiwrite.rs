//! Small writes to flash whose driver takes only whole pages.

use super::ERASED;
use embedded_storage::nor_flash::{ErrorType, MultiwriteNorFlash, NorFlash, ReadNorFlash};

const MAX_PAGE_BYTES: usize = 256;

/// Some drivers want their buffer aligned like a word.
#[repr(align(4))]
struct Page([u8; MAX_PAGE_BYTES]);

/// Makes a driver that writes pages of up to 256 bytes, such as the RP2040's ROM, fit for
/// [`Flash`](super::Flash).
///
/// It fills the rest of each page with `FF`. [`MultiwriteNorFlash`] promises that this leaves those
/// bytes as they are, even in a power cut. Flash with error correction cannot promise it.
///
/// ```
/// # use embedded_storage::nor_flash::MultiwriteNorFlash;
/// use terrella::medium::{Flash, Medium, Multiwrite};
///
/// /// The last 128 KiB of 2 MiB, which the linker script keeps free.
/// fn save_area(driver: impl MultiwriteNorFlash) -> impl Medium {
///     Flash::with_range(Multiwrite(driver), 0x1E_0000..0x20_0000)
/// }
/// ```
///
/// Without it, such a driver is refused when the program is built:
///
/// ```compile_fail,E0080
/// # use embedded_storage::nor_flash::*;
/// # struct Pages;
/// # impl ErrorType for Pages { type Error = NorFlashErrorKind; }
/// # impl ReadNorFlash for Pages {
/// #     const READ_SIZE: usize = 1;
/// #     fn read(&mut self, _: u32, _: &mut [u8]) -> Result<(), Self::Error> { Ok(()) }
/// #     fn capacity(&self) -> usize { 1 << 21 }
/// # }
/// impl NorFlash for Pages {
///     const WRITE_SIZE: usize = 256;
/// #   const ERASE_SIZE: usize = 4096;
/// #   fn erase(&mut self, _: u32, _: u32) -> Result<(), Self::Error> { Ok(()) }
/// #   fn write(&mut self, _: u32, _: &[u8]) -> Result<(), Self::Error> { Ok(()) }
/// }
/// terrella::medium::Flash::with_range(Pages, 0x1E_0000..0x20_0000);
/// ```
#[derive(Debug)]
pub struct Multiwrite<F>(pub F);

impl<F: ErrorType> ErrorType for Multiwrite<F> {
    type Error = F::Error;
}

impl<F: ReadNorFlash> ReadNorFlash for Multiwrite<F> {
    const READ_SIZE: usize = F::READ_SIZE;

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), F::Error> {
        self.0.read(offset, into)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl<F: MultiwriteNorFlash> NorFlash for Multiwrite<F> {
    const WRITE_SIZE: usize = {
        assert!(F::WRITE_SIZE <= MAX_PAGE_BYTES, "`Multiwrite` needs a WRITE_SIZE of up to 256");
        1
    };
    const ERASE_SIZE: usize = F::ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), F::Error> {
        self.0.erase(from, to)
    }

    fn write(&mut self, mut offset: u32, mut bytes: &[u8]) -> Result<(), F::Error> {
        while !bytes.is_empty() {
            let skipped = offset as usize % F::WRITE_SIZE;
            let (piece, rest) = bytes.split_at(bytes.len().min(F::WRITE_SIZE - skipped));
            let mut page = Page([ERASED; _]);
            page.0[skipped..][..piece.len()].copy_from_slice(piece);
            self.0.write(offset - skipped as u32, &page.0[..F::WRITE_SIZE])?;
            (offset, bytes) = (offset.wrapping_add(piece.len() as u32), rest);
        }
        Ok(())
    }
}
