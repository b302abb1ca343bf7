//! Keeps one client informed of the players or the entities that are near it.

use crate::digest::{self, mix};
use crate::link::Stream;
use crate::report::Player;
use crate::square::Site;
use crate::wire::{Down, POSE_SHIFT, Sight, Step, stack_bits};
use bytemuck::{Pod, Zeroable};
use terrella::Budget;
use terrella::item::ItemStack;
use terrella::life::{Body, Entity};

const LOOK_UNITS: u32 = 12;
const MESSAGE_UNITS: u32 = 12;

/// One of a client's slots.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Watched {
    /// The seat or the entity's id, plus one, or 0.
    thing: u32,
    /// The sums of what the client was last told of its looks and of its place.
    sums: [u32; 2],
}

/// What a client may be told of a player or an entity.
pub(super) struct Report<'r> {
    pub site: Site,
    /// The messages for its looks and for its place, with a sum of each that is not 0.
    parts: [(Sight<'r>, u32); 2],
}

fn sum_of(words: &[u32]) -> u32 {
    words.iter().fold(0, |sum, &word| mix(sum, word)) | 1
}

impl<'r> Report<'r> {
    pub fn of_player(player: &'r Player, site: Site, centre: Site) -> Self {
        let Player { id, name, pose, held, .. } = player;
        let [x, y, z] = pose.feet.units().map(|units| (units >> POSE_SHIFT) as i32);
        let from = |at: i32, chunk: i32| at.wrapping_sub(chunk << (20 - POSE_SHIFT));
        let feet = [from(x, centre.x), y, from(z, centre.z)];
        let angles = u32::from_le_bytes([pose.yaw, pose.pitch as u8, site.dimension as u8, 0]);
        let looks = sum_of(&[digest::of_bytes(id.0.into(), name.as_bytes()), stack_bits(*held)]);
        let parts = [
            (Sight::Player { id: id.0, name, held: *held }, looks),
            (
                Sight::Pose { feet, yaw: pose.yaw, pitch: pose.pitch },
                sum_of(&[x as u32, y as u32, z as u32, angles]),
            ),
        ];
        Self { site, parts }
    }

    pub fn of_entity(entity: &Entity, centre: Site, clock_ms: u64) -> Self {
        let Entity { id, from, to, .. } = *entity;
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let (stack, traits) = match entity.body {
            Body::Item(stack) => (stack, 0),
            Body::Creature { kind, health } => (ItemStack::new(kind, health), Sight::CREATURE),
        };
        let traits = traits | flag(entity.is_wild, Sight::WILD);
        let left_ms = (entity.started_ms + u64::from(entity.duration_ms)).saturating_sub(clock_ms);
        let stance = entity.facing as u8 & Step::FACING | flag(entity.is_alarmed, Step::ALARMED);
        let step = Step {
            y: to.y(),
            from_y: from.y(),
            way: stance | flag(from.column() != to.column(), Step::CAME),
            duration: if left_ms == 0 {
                0
            } else {
                (entity.duration_ms >> Step::DURATION_SHIFT) as u8
            },
        };
        let (x, z) =
            (to.x().wrapping_sub(centre.x << 4) as i16, to.z().wrapping_sub(centre.z << 4) as i16);
        let who = bytemuck::cast(id);
        // The end of a step is no news, and neither is a rest.
        let place = [
            who,
            to.x() as u32,
            to.z() as u32,
            u32::from_le_bytes([to.y(), stance, entity.dimension.0, 0]),
        ];
        let parts = [
            (Sight::Entity { id, stack, traits }, sum_of(&[who, stack_bits(stack), traits.into()])),
            (Sight::Step { x, z, step }, sum_of(&place)),
        ];
        Self { site: Site::new(entity.dimension, to.chunk()), parts }
    }
}

/// All players, or all entities. Each has a number below `u32::MAX`.
pub(super) trait Things {
    const GONE: Sight<'static>;

    /// Visits those within `reach` chunks, the farther ones at least now and then, and perhaps others.
    fn each_near(&self, centre: Site, reach: u32, visit: &mut dyn FnMut(u32, Site));

    /// Hands over the report of one, if it is still there.
    fn report(&self, thing: u32, centre: Site, take: &mut dyn FnMut(&Report<'_>));
}

/// One client's slots for one kind of thing.
pub(super) struct Watch<'w> {
    pub slots: &'w mut [Watched],
    /// Room for a hash set of the things in the slots, which is at most half full.
    pub set: &'w mut [u32],
    pub centre: Site,
    /// The chunks from there within which things are seen.
    pub reach: u32,
}

impl Watch<'_> {
    pub const fn set_len(slots: usize) -> usize {
        (2 * slots).next_power_of_two()
    }

    /// Tells the client what has changed, and gives new things slots. `turn` varies who goes first.
    #[inline(never)]
    pub fn update<T: Things>(
        &mut self,
        things: &T,
        turn: u32,
        stream: &mut Stream<'_>,
        budget: &mut Budget,
    ) {
        let left_out = self.admit(things);
        let (first, mut farthest) =
            ((turn as usize).checked_rem(self.slots.len()).unwrap_or(0), (0, 0));
        for slot in (first..self.slots.len()).chain(0..first) {
            let Some(thing) = self.slots[slot].thing.checked_sub(1) else { continue };
            if stream.is_behind(1) {
                return;
            }
            budget.spend(LOOK_UNITS);
            let (sums, mut distance) = (&mut self.slots[slot].sums, u32::MAX);
            things.report(thing, self.centre, &mut |report| {
                distance = report.site.distance(self.centre);
                for (told, &(sight, sum)) in sums.iter_mut().zip(&report.parts) {
                    if distance <= self.reach && *told != sum {
                        budget.spend(MESSAGE_UNITS);
                        let Some(_) = stream.write(&Down::Sight(slot as u16, sight)) else { break };
                        *told = sum;
                    }
                }
            });
            farthest = farthest.max((distance, slot));
            if distance > self.reach && stream.write(&Down::Sight(slot as u16, T::GONE)).is_some() {
                self.slots[slot] = Watched::zeroed();
            }
        }
        // The farthest gives way to one that is nearer.
        let (distance, slot) = farthest;
        if left_out < distance
            && distance <= self.reach
            && stream.write(&Down::Sight(slot as u16, T::GONE)).is_some()
        {
            self.slots[slot] = Watched::zeroed();
        }
    }

    /// Where a slot's value is in the set, or would be.
    fn place_in(set: &[u32], value: u32) -> usize {
        let mut place = mix(0, value) as usize & (set.len() - 1);
        while set[place] != 0 && set[place] != value {
            place = (place + 1) & (set.len() - 1);
        }
        place
    }

    /// Fills the free slots, the last one with the nearest. It gives how far the nearest of the others is.
    fn admit(&mut self, things: &impl Things) -> u32 {
        let set = &mut self.set[..Self::set_len(self.slots.len())];
        set.fill(0);
        for slot in self.slots.iter().filter(|slot| slot.thing != 0) {
            set[Self::place_in(set, slot.thing)] = slot.thing;
        }
        let (mut free, mut left_out) =
            (self.slots.iter_mut().filter(|slot| slot.thing == 0), u32::MAX);
        let mut last = None::<(&mut Watched, u32)>;
        things.each_near(self.centre, self.reach, &mut |thing, site| {
            let distance = site.distance(self.centre);
            if distance > self.reach || set[Self::place_in(set, thing + 1)] != 0 {
                return;
            } else if let Some(slot) = free.next() {
                last = Some((slot, u32::MAX));
            }
            match &mut last {
                Some((slot, held)) if distance < *held => {
                    (slot.thing, left_out) =
                        (thing + 1, left_out.min(core::mem::replace(held, distance)));
                }
                _ => left_out = left_out.min(distance),
            }
        });
        left_out
    }
}
