//! Lines that show for a while.

use std::collections::VecDeque;
use terrella::item::ItemId;

const NOTICE_SECONDS: f32 = 4.0;
const GAIN_SECONDS: f32 = 3.0;
const MOST_GAINS: usize = 8;
const CHAT_SECONDS: f32 = 15.0;
const MOST_CHAT_LINES: usize = 10;

/// Each comes with the seconds for which it still shows.
#[derive(Default)]
pub struct Messages {
    pub notice: (String, f32),
    /// What has lately come into the bag.
    pub gains: VecDeque<((ItemId, u32), f32)>,
    /// What players have said, and who has come and gone. The last lines are kept when their time is up.
    pub chat: VecDeque<(String, f32)>,
}

impl Messages {
    pub fn tell(&mut self, text: impl Into<String>) {
        if self.notice.1.is_finite() {
            self.notice = (text.into(), NOTICE_SECONDS);
        }
    }

    /// A notice that stays, whatever is told later.
    pub fn warn(&mut self, text: String) {
        self.notice = (text, f32::INFINITY);
    }

    pub fn log(&mut self, line: String) {
        self.chat.push_back((line, CHAT_SECONDS));
        self.chat.drain(..self.chat.len().saturating_sub(MOST_CHAT_LINES));
    }

    pub fn note_gain(&mut self, item: ItemId, count: u32) {
        let earlier = self.gains.iter().position(|((other, _), _)| *other == item);
        let earlier =
            earlier.and_then(|row| self.gains.remove(row)).map_or(0, |((_, count), _)| count);
        self.gains.push_front(((item, earlier + count), GAIN_SECONDS));
        self.gains.truncate(MOST_GAINS);
    }

    pub fn pass(&mut self, seconds: f32) {
        self.notice.1 -= seconds;
        self.chat.iter_mut().for_each(|(_, left)| *left -= seconds);
        self.gains.iter_mut().for_each(|(_, left)| *left -= seconds);
        self.gains.retain(|&(_, left)| left > 0.0);
    }
}
