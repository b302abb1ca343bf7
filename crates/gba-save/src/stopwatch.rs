//! Time by the display's line counter, since the console's timers belong to the game.

use crate::bus::Bus;

const FRAME_LINES: u32 = 228;
const LINE_CYCLES: u32 = 1232;
pub(crate) const LINES_PER_SECOND: u32 = (1u32 << 24).div_ceil(LINE_CYCLES);

/// Never runs fast. The counter wraps with every frame, so a whole frame between two looks is
/// missed; looked at once a frame, this runs at half speed or better.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    last_line: u8,
    passed_lines: u32,
}

impl Stopwatch {
    pub(crate) fn start(bus: &mut impl Bus) -> Self {
        Self { last_line: bus.display_line(), passed_lines: 0 }
    }

    /// The lines that have passed for certain. It waits for the next to begin, so that a look at
    /// the same moment of the next frame finds the counter moved.
    pub(crate) fn look(&mut self, bus: &mut impl Bus) -> u32 {
        let first = bus.display_line();
        let mut next = first;
        while next == first {
            next = bus.display_line();
        }
        for line in [first, next] {
            let wrapped = if line < self.last_line { FRAME_LINES } else { 0 };
            self.passed_lines += u32::from(line) + wrapped - u32::from(self.last_line);
            self.last_line = line;
        }
        self.passed_lines
    }
}
