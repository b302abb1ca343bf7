//! Sends a player's intents.

use super::{Client, ClientState};
use crate::ids::Way;
use crate::rules;
use crate::square::Site;
use crate::text::Line;
use crate::wire::{CUSTOM_REACH, Intent, MAX_PENDING, Up};
use terrella::{SIGN_BYTES, World};

/// Why an intent was not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActError {
    /// The client is not [`Playing`](ClientState::Playing).
    #[error("the client is not in the world")]
    NotPlaying,
    /// [`MAX_PENDING`] intents await their answers, or the link is backed up.
    #[error("the host has yet to answer")]
    Busy,
    /// The text does not fit a sign, or is not a [`Line`].
    #[error("the text is too long, or has control characters")]
    BadText,
}

impl Client<'_> {
    /// Sends an intent and shows its likely outcome at once. It gives the intent's number, which counts up
    /// and wraps around, and which an [`Event::Refused`](crate::Event::Refused) names.
    pub fn act(&mut self, world: &mut World<'_>, intent: Intent<'_>) -> Result<u8, ActError> {
        if self.state != ClientState::Playing {
            return Err(ActError::NotPlaying);
        }
        let (mut stream, own, ids) =
            (self.slots.stream(0, &mut self.session.stream), &mut *self.own, &self.origin.ids);
        let sent = match intent {
            Intent::Write { text, .. } if text.len() > SIGN_BYTES => return Err(ActError::BadText),
            Intent::Say(text) => {
                let len = Line::new(text)
                    .map_err(|_| ActError::BadText)?
                    .within(stream.segment_bytes())
                    .len();
                Intent::Say(&text[..len])
            }
            Intent::SetBlock { pos, block } => {
                Intent::SetBlock { pos, block: ids.block(Way::ToHost, block) }
            }
            _ => intent,
        };
        let item = rules::item_of(&intent, world, &own.shown)
            .map_or(0, |item| ids.item(Way::ToHost, item).0.wrapping_add(1));
        // The host measures reach from the last step, so that goes first.
        let is_ready = own.guesses.len() < MAX_PENDING && own.report(&mut stream).is_some();
        is_ready
            .then(|| stream.write(&Up::Act { item, intent: sent }))
            .flatten()
            .ok_or(ActError::Busy)?;

        let centre = self.chunks.state.square.centre;
        let pos = intent
            .pos()
            .filter(|_| !matches!(intent, Intent::UseItem { .. } | Intent::Throw { .. }));
        let site = pos.map(|pos| Site::new(centre.dimension(), pos.chunk()));
        let site = site.filter(|&site| {
            self.chunks.is_known(site) && world.dimension_id() == centre.dimension()
        });
        if let (Some(pos), Some(_)) = (pos, site) {
            let reach = if matches!(intent, Intent::Custom { .. }) { CUSTOM_REACH } else { 0 };
            centre.around(pos.column(), reach).for_each(|(site, _)| self.chunks.note_guess(site));
        }
        Ok(own.guesses.add(intent, site, world, &mut own.shown))
    }

    /// Says a line to everyone. It comes back as an event.
    pub fn say(&mut self, world: &mut World<'_>, text: &str) -> Result<u8, ActError> {
        self.act(world, Intent::Say(text))
    }
}
