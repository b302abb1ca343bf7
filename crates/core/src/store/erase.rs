//! Destroying a save.

use super::{
    Job, State, Store, Volume,
    error::{Halt, Step},
    frame::{FRAME_BYTES, Frame, Stamp},
    log::{Io, SPARE},
    units,
};
use crate::{Budget, medium::Medium};

impl Store<'_> {
    /// Destroys whatever the medium holds, and leaves the store mounted and empty. It needs no
    /// mount before it. If the power is cut meanwhile, the rest opens as damaged.
    pub fn erase(&mut self, medium: &mut dyn Medium, budget: &mut Budget) -> Step {
        let (io, volume) = (&mut Io { medium, budget }, &mut self.volume);
        if !matches!(self.job, Job::Erase { .. }) {
            self.job = Job::Idle;
            volume.forget(io)?;
            // The older bank goes first, as the spare one, or a power cut would hand it the save.
            if let Some(second) = volume.head_at(io, SPARE)?
                && volume.head_at(io, 0)?.is_none_or(|first| second.is_later_than(first))
            {
                volume.log.bank_flip = SPARE;
            }
            self.job = Job::Erase { at: SPARE };
        }
        while let Job::Erase { at } = &mut self.job {
            if *at & !SPARE < volume.log.layout.bank_bytes {
                *at += volume.log.erase(io, *at)?;
                continue;
            }
            let is_file = volume.log.layout.is_file();
            if is_file {
                io.medium.replace_file()?;
            }
            volume.log.sync(io)?;
            if *at >= SPARE && !is_file {
                *at = 0;
            } else {
                volume.start_empty();
                (volume.state, self.job) = (Some(State::Empty), Job::Idle);
            }
        }
        Ok(())
    }
}

impl Volume<'_> {
    /// What the head of a chip's bank says, if it can be read.
    fn head_at(&mut self, io: &mut Io, start: u32) -> Step<Option<Stamp>> {
        let mut bytes = [0; FRAME_BYTES];
        if !self.log.layout.is_file()
            && let Err(Halt::Pending) = self.log.read(io, start, &mut bytes)
        {
            return Err(Halt::Pending);
        }
        io.spend(units::FRAME + units::MEND_FRAME);
        Ok(match Frame::decode(&bytes, 0) {
            Some((Frame::Head { stamp, .. }, _)) => Some(stamp),
            _ => None,
        })
    }
}
