//! Tells a client what the world grows from, and sends the blueprints and names that it lacks.

use crate::digest;
use crate::link::Stream;
use crate::wire::{Down, GAME, Malformed, Mark, Want};
use bytemuck::{Pod, Zeroable};
use terrella::blueprint::Blueprint;
use terrella::item::ItemId;
use terrella::{BlockId, Budget, DimensionId, World};

/// What a message of a blueprint's bytes has beside them at most.
const HEAD_BYTES: usize = 3;
const MESSAGE_UNITS: u32 = 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Greeting {
    task: u16,
    /// The blueprint that is being sent, or whether the names are those of items.
    subject: u16,
    /// The next message, byte or id.
    next: u32,
    /// The first item whose name is wanted.
    first_item: u32,
}

const INTRODUCE: u16 = 0;
const WAIT: u16 = 1;
const BLUEPRINT: u16 = 2;
const NAMES: u16 = 3;

fn blueprint<'a>(world: &World<'a>, which: u8) -> Option<Blueprint<'a>> {
    let terrain = || Some(world.dimension(DimensionId(which))?.terrain_blueprint());
    if which == GAME { Some(world.blueprint()) } else { terrain() }
}

fn name<'a>(world: &World<'a>, is_item: bool, id: u32) -> Option<&'a str> {
    if is_item {
        return world.palette().item_name(ItemId(id.try_into().ok()?));
    }
    let id = BlockId::new(id as usize).filter(|id| id.index() < world.palette().block_count())?;
    Some(world.block_def(id).name)
}

fn rows(world: &World<'_>) -> [u32; 2] {
    [world.blueprint().blocks().len(), world.blueprint().items().len()].map(|rows| rows as u32)
}

/// A sum of the names that follow the game's own, which is 0 only if there are none.
fn sum_of_more_names(world: &World<'_>) -> u32 {
    let more =
        |(is_item, first): (bool, u32)| (first..).map_while(move |id| name(world, is_item, id));
    let names = [false, true].into_iter().zip(rows(world)).flat_map(more);
    names.fold(0, |sum, name| digest::of_bytes(sum, name.as_bytes()) | 1)
}

impl Greeting {
    pub fn is_waiting(&self) -> bool {
        self.task == WAIT
    }

    /// Takes on a client's wish, which it may have only when the last has been met.
    pub fn take(&mut self, want: Want, world: &World<'_>) -> Result<(), Malformed> {
        let [next, first_item] = if want == Want::MoreNames { rows(world) } else { [0; 2] };
        *self = match want {
            _ if !self.is_waiting() => return Err(Malformed),
            Want::Blueprint(which) if blueprint(world, which).is_none() => return Err(Malformed),
            Want::Blueprint(which) => {
                Self { task: BLUEPRINT, subject: which.into(), next, first_item }
            }
            Want::AllNames | Want::MoreNames => Self { task: NAMES, subject: 0, next, first_item },
        };
        Ok(())
    }

    pub fn send(&mut self, world: &World<'_>, stream: &mut Stream<'_>, budget: &mut Budget) {
        while !self.is_waiting() && self.send_next(world, stream).is_some() {
            budget.spend(MESSAGE_UNITS);
            if budget.is_spent() {
                break;
            }
        }
    }

    fn send_next(&mut self, world: &World<'_>, stream: &mut Stream<'_>) -> Option<()> {
        let (room, mut step) = (stream.room(32)?, 1);
        let message = match self.task {
            INTRODUCE if self.next <= GAME.into() => {
                let which = self.next as u8;
                blueprint(world, which)
                    .map(|found| Down::Blueprint { which, mark: Mark::of(&found) })
            }
            INTRODUCE => Some(Down::Welcome {
                seed: world.seed().0.to_le_bytes(),
                more_names: sum_of_more_names(world),
            }),
            BLUEPRINT => {
                let (found, at) = (blueprint(world, self.subject as u8)?, self.next as usize);
                let in_images = || found.images().get(at - found.definition().len()..);
                let rest = found
                    .definition()
                    .get(at..)
                    .filter(|rest| !rest.is_empty())
                    .or_else(in_images)?;
                step = rest.len().min(room - HEAD_BYTES);
                Some(if step == 0 { Down::Done } else { Down::Bytes(&rest[..step]) })
            }
            _ => match (name(world, self.subject != 0, self.next), self.subject != 0) {
                (Some(name), is_item) => {
                    // A save may hold longer names than a blueprint can. Only their beginning travels.
                    let name =
                        &name[..name.floor_char_boundary(terrella::blueprint::MAX_NAME_BYTES)];
                    Some(Down::Name { is_item, name })
                }
                (None, true) => Some(Down::Done),
                (None, false) => {
                    (self.subject, self.next, step) = (1, self.first_item, 0);
                    None
                }
            },
        };
        if let Some(message) = message {
            stream.write(&message)?;
            if matches!(message, Down::Welcome { .. } | Down::Done) {
                self.task = WAIT;
            }
        }
        self.next += step as u32;
        Some(())
    }
}
