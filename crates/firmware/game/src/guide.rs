//! Names the place that the player walks into.

use crate::message::Message;
use crate::text::{COLUMNS, Ink};
use crate::video;
use terrella::terrain::{Place, PlaceId, PlaceKind};
use terrella::{BlockPos, World};

/// A place is named again after so many steps outside it, so a walk along its edge stays quiet.
const FORGETTING_STEPS: u8 = 8;
/// The lines of the screen that it may take to find a place, and to make its name.
const FINDING_LINES: u32 = 70;
const NAMING_LINES: u32 = 130;

#[derive(Default)]
pub struct Guide {
    /// Where the player was when it last looked.
    seen: Option<BlockPos>,
    last: Option<PlaceId>,
    steps_outside: u8,
    unnamed: Option<Place>,
}

impl Guide {
    /// Does one step of its work, if the frame has time for that.
    #[inline(never)]
    pub fn update(&mut self, world: &World, player: BlockPos, message: &mut Message) {
        if let Some(place) = self.unnamed.take_if(|_| video::lines_left() > NAMING_LINES) {
            announce(world, &place, message);
        } else if self.seen != Some(player) && video::lines_left() > FINDING_LINES {
            self.seen = Some(player);
            match world.place_at(player) {
                Some(place) => {
                    self.steps_outside = 0;
                    if self.last.replace(place.id()) != Some(place.id()) {
                        self.unnamed = Some(place);
                    }
                }
                None if self.steps_outside == FORGETTING_STEPS => self.last = None,
                None => self.steps_outside += 1,
            }
        }
    }
}

fn announce(world: &World, place: &Place, message: &mut Message) {
    let name = world.place_name(place);
    let kind = match place.kind {
        PlaceKind::Town(size) => size.name(),
        _ => place.kind_name(&world.terrain_blueprint()),
    };
    message.say("");
    message.put(1, Ink::Bright, &name);
    let column = 3 + name.chars().count();
    if column + kind.len() < COLUMNS {
        message.put(column, Ink::Dim, kind);
    }
}
