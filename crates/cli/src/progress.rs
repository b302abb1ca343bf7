//! Shows how far a long command has come, and lends it temporary files.

use crate::output;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::{io, ops::ControlFlow, time::Duration};
use terrella_export::{Job, Spool};

/// A bar on standard error, which shows only on a terminal and clears itself.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        // Results that scroll by show progress themselves, and a bar would cut into them.
        if output::has_results_on_terminal() {
            return Self(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    /// Hides the bar while something is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Job for Progress {
    fn progress(&self, done: u64, total: u64) -> ControlFlow<()> {
        self.0.set_length(total);
        self.0.set_position(done);
        ControlFlow::Continue(())
    }

    fn spool(&self) -> io::Result<Box<dyn Spool>> {
        let folder = std::env::temp_dir();
        let file = tempfile::tempfile_in(&folder).map_err(|cause| {
            io::Error::new(cause.kind(), format!("cannot write in {}: {cause}", folder.display()))
        })?;
        Ok(Box::new(file))
    }
}

/// Like [`Progress`], for a job of unknown length.
pub fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}
