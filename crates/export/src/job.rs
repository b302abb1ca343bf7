//! What a long export asks of the program that runs it.

use crate::error::{Error, Result};
use std::{
    io::{self, BufWriter, Cursor, Read, Seek, Write},
    ops::ControlFlow,
};

/// Follows an export, can cancel it, and lends it room. It is called only on the caller's thread.
pub trait Job {
    /// Hears that `done` of `total` steps are done, first with none and last with all. A break ends
    /// the export with [`Error::Cancelled`].
    fn progress(&self, done: u64, total: u64) -> ControlFlow<()>;

    /// Empty room for a part of a result that has to wait for what comes before it. It is memory,
    /// unless a program lends a temporary file.
    fn spool(&self) -> io::Result<Box<dyn Spool>> {
        Ok(Box::new(Cursor::new(Vec::new())))
    }
}

/// Bytes that are written, and later read back.
pub trait Spool: Read + Write + Seek {}

impl<T: Read + Write + Seek> Spool for T {}

/// A [`Job`] that nobody follows.
#[derive(Clone, Copy, Debug)]
pub struct Quiet;

impl Job for Quiet {
    fn progress(&self, _: u64, _: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl<F: Fn(u64, u64) -> ControlFlow<()>> Job for F {
    fn progress(&self, done: u64, total: u64) -> ControlFlow<()> {
        self(done, total)
    }
}

/// Counts the steps of an export for its job.
pub(crate) struct Steps<'j> {
    job: &'j dyn Job,
    done: u64,
    total: u64,
}

impl<'j> Steps<'j> {
    pub fn begin(job: &'j dyn Job, total: u64) -> Result<Self> {
        let mut steps = Self { job, done: 0, total };
        steps.advance(0).map(|()| steps)
    }

    pub fn advance(&mut self, steps: u64) -> Result<()> {
        self.done += steps;
        self.job.progress(self.done, self.total).continue_value().ok_or(Error::Cancelled)
    }
}

pub(crate) type BufferedSpool = BufWriter<Box<dyn Spool>>;

pub(crate) fn buffered_spool(job: &dyn Job) -> io::Result<BufferedSpool> {
    job.spool().map(BufWriter::new)
}

pub(crate) fn unspool(mut spool: BufferedSpool, out: &mut dyn Write) -> io::Result<()> {
    spool.rewind()?;
    io::copy(spool.get_mut(), out).map(drop)
}
