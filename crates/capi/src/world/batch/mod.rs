//! Changes that happen together or not at all.

pub mod changes;
pub mod reads;

use super::{TerrellaWorld, world_mut};
use crate::handle::Handle;
use crate::memory::{call, value, value_mut};
use crate::status::{Result, Status, TerrellaStatus};
use core::ffi::c_void;
use core::ptr;
use terrella::{DimensionId, Transaction};

/// A batch of changes that is being made. A pointer to it lasts only for its callback.
pub struct TerrellaTransaction {
    transaction: *mut Transaction<'static, 'static>,
    /// The first refusal of a change. The core never hears of those for a bad argument.
    refusal: Option<Status>,
}

/// Makes changes through the `terrella_batch_` calls, and says whether they are to stay.
pub type TerrellaChanges =
    Option<unsafe extern "C" fn(context: *mut c_void, batch: *mut TerrellaTransaction) -> bool>;

unsafe fn transaction<'t>(
    batch: *const TerrellaTransaction,
) -> Result<&'t mut Transaction<'static, 'static>> {
    unsafe { value_mut(value(batch)?.transaction) }
}

/// The body of a change. After one refusal, the batch makes no more.
pub(crate) unsafe fn change(
    batch: *mut TerrellaTransaction,
    step: impl FnOnce(&mut Transaction<'static, 'static>) -> Result,
) -> Status {
    call(|| {
        let batch = unsafe { value_mut(batch) }?;
        if batch.refusal.is_none() {
            batch.refusal = unsafe { transaction(batch) }.and_then(step).err();
        }
        batch.refusal.map_or(Ok(()), Err)
    })
}

/// Runs `changes`, whose changes happen together or not at all. Only their sum has to fit the medium.
///
/// If one of them is refused, all is as before and this gives its status, so the callback need not
/// check each. If the callback returns false, all is as before too. Meanwhile any call on the world
/// itself gives `TERRELLA_STATUS_IN_CALLBACK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_batch(
    world: *mut TerrellaWorld,
    changes: TerrellaChanges,
    context: *mut c_void,
) -> TerrellaStatus {
    call(|| unsafe {
        let (this, changes) = (world_mut(world)?, changes.ok_or(Status::Null)?);
        this.batch(|transaction| {
            let transaction = ptr::from_mut(transaction).cast();
            let mut batch = TerrellaTransaction { transaction, refusal: None };
            let is_kept = TerrellaWorld::locked(world, || changes(context, &mut batch));
            batch.refusal.or((!is_kept).then_some(Status::Cancelled)).map_or(Ok(()), Err)
        })
    })
}

/// Has the batch's further calls act on another dimension. It begins in the selected viewer's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_enter(
    batch: *mut TerrellaTransaction,
    dimension: u8,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.enter(DimensionId(dimension))?)) }
}
