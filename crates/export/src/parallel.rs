//! The ways in which work is spread over cores. Without threads they do the same in turn.

pub use ways::{for_each, map, pipe, thread_count};

#[cfg(feature = "threads")]
mod ways {
    use crate::error::Result;
    use rayon::prelude::*;
    use std::sync::mpsc;

    pub fn thread_count() -> usize {
        rayon::current_num_threads()
    }

    /// The results are in the order of the items.
    pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
        items.par_iter().map(work).collect()
    }

    pub fn for_each<T: Send>(items: Vec<T>, work: impl Fn(T) + Sync + Send) {
        items.into_par_iter().with_max_len(1).for_each(work);
    }

    /// Has `take` work through the items on this thread, while another makes the next.
    pub fn pipe<T: Send>(
        mut items: impl Iterator<Item = T> + Send,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let (sender, receiver) = mpsc::sync_channel(1);
        std::thread::scope(|scope| {
            scope.spawn(move || items.all(|item| sender.send(item).is_ok()));
            receiver.into_iter().try_for_each(take)
        })
    }
}

#[cfg(not(feature = "threads"))]
mod ways {
    use crate::error::Result;

    pub fn thread_count() -> usize {
        1
    }

    pub fn map<T, R>(items: &[T], work: impl Fn(&T) -> R) -> Vec<R> {
        items.iter().map(work).collect()
    }

    pub fn for_each<T>(items: Vec<T>, work: impl Fn(T)) {
        items.into_iter().for_each(work);
    }

    pub fn pipe<T>(
        mut items: impl Iterator<Item = T>,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        items.try_for_each(take)
    }
}
