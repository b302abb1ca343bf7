//! What keeps a process that serves a world from ending before it has saved.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Notes Ctrl-C, SIGTERM and SIGHUP, which then no longer end the process.
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// A process can do this once.
    pub fn catch() -> Result<Self> {
        let flag = Arc::new(AtomicBool::new(false));
        let raised = Arc::clone(&flag);
        ctrlc::set_handler(move || raised.store(true, Ordering::Relaxed))
            .context("cannot catch Ctrl-C")?;
        Ok(Self(flag))
    }

    /// Whether one has come since the last call.
    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

/// As `println!`, which would panic if the reader has gone.
pub fn print_line(line: impl Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}
