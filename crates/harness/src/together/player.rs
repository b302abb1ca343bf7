//! A simulated player in the yard.

use super::machines::Guest;
use super::model::{Model, YARD_LENGTH, YARD_Y, common_block, own_block};
use crate::{Dice, Tally};
use std::collections::VecDeque;
use terrella::physics::{ONE, Point, Vector};
use terrella::{Block, BlockPos, Face};
use terrella_net::{ClientState, Event, Intent, Pose};

/// An intent that awaits its answer: its number, and what it does to a block of the player's own.
type Sent = (u8, Option<(BlockPos, Block)>);

pub(super) struct Player {
    index: usize,
    goal_x: i32,
    sent: VecDeque<Sent>,
    /// Whether its session is with a host that has lost its power.
    has_doubts: bool,
}

impl Player {
    pub fn new(index: usize) -> Self {
        Self { index, goal_x: 16, sent: VecDeque::new(), has_doubts: false }
    }

    /// Takes no answer for certain until its next session.
    pub fn doubt(&mut self) {
        self.has_doubts = true;
    }

    /// Gives up on the answers that are still to come.
    pub fn forget(&mut self, model: &mut Model) {
        self.sent
            .drain(..)
            .filter_map(|sent| sent.1)
            .for_each(|(pos, block)| model.settle(pos, block, false));
    }

    /// Tells the model of the answers that have come.
    pub fn listen(&mut self, guest: &mut Guest<'_>, model: &mut Model, tally: &mut Tally) {
        for event in guest.events.drain(..) {
            match event {
                Event::Refused { number, .. } => {
                    self.sent
                        .iter_mut()
                        .filter(|sent| sent.0 == number)
                        .for_each(|sent| sent.1 = None);
                    tally.count("intents refused");
                }
                Event::Moved { .. } => tally.count("players put in place by the host"),
                Event::Chat { .. } => tally.count("lines heard"),
                _ => {}
            }
        }
        assert!(!matches!(guest.client.state(), ClientState::Refused(_)), "{:?}", guest.client);
        if guest.client.state() != ClientState::Playing {
            self.forget(model);
            self.has_doubts = false;
        }
        while self.sent.len() > guest.client.pending() {
            self.sent
                .pop_front()
                .and_then(|sent| sent.1)
                .inspect(|&(pos, block)| model.settle(pos, block, !self.has_doubts));
        }
    }

    /// Walks through the air beside the yard, where no block can be in the way.
    pub fn walk(&mut self, guest: &mut Guest<'_>, elapsed_ms: u32, dice: &mut Dice) {
        if !guest.is_ready() {
            return;
        } else if dice.one_in(300) {
            // Players often meet at the same few blocks.
            self.goal_x = if dice.one_in(2) { 16 } else { dice.below(YARD_LENGTH as u32) as i32 };
        }
        let (feet, goal) = (
            guest.client.survivor().feet(),
            Point::floor_centre(BlockPos::new(self.goal_x, YARD_Y, 13).unwrap()),
        );
        let most = i64::from(if dice.one_in(2000) {
            60 * ONE
        } else {
            6 * ONE / 1000 * elapsed_ms as i32
        });
        let [x, y, z] = [0, 1, 2]
            .map(|axis| (goal.units()[axis] - feet.units()[axis]).clamp(-most, most) as i32);
        guest.client.set_pose(Pose {
            feet: feet.offset(Vector::new(x, y, z)),
            yaw: self.goal_x as u8,
            pitch: 0,
        });
    }

    pub fn act(
        &mut self,
        guest: &mut Guest<'_>,
        model: &mut Model,
        dice: &mut Dice,
        tally: &mut Tally,
    ) {
        let Some(world) =
            guest.world.as_mut().filter(|_| guest.client.state() == ClientState::Playing)
        else {
            return;
        };
        let survivor = *guest.client.survivor();
        // Some places are out of reach, so that the guess has to be taken back.
        let x = survivor.block().x() + dice.around(2) * if dice.one_in(12) { 6 } else { 1 };
        let own = own_block(x, self.index).filter(|_| dice.one_in(3));
        let (pos, slot) = (own.unwrap_or(common_block(x, dice.below(4))), dice.below(6) as u8);
        let (count, to) = (1 + dice.below(12) as u8, dice.one_in(2).then(|| dice.below(6) as u8));
        let places =
            survivor.slot(slot.into()).item().and_then(|item| world.blueprint().item(item)?.places);
        let text = "A line of some length, with é and ü in it, to fill a sign up"
            .chars()
            .take(1 + dice.below(60) as usize);
        let text = String::from_iter(text);
        let intent = match dice.below(12) {
            _ if !survivor.is_alive() => Intent::Respawn,
            0 => {
                Intent::Move { from: dice.below(8) as u8, to: slot, count: dice.pick(&[count, 64]) }
            }
            1 if dice.one_in(4) => Intent::Say(&text),
            1 if dice.one_in(2) => Intent::Throw { pos: survivor.block(), slot, count },
            2..6 if world.chest(pos).is_some() => Intent::Put { pos, slot, count, to },
            6..11 if world.chest(pos).is_some() => Intent::Take { pos, slot, count, to },
            2..8 if world.sign(pos).is_some() => Intent::Write { pos, text: &text },
            choice if (world.block(pos) == Some(Block::AIR)) != (choice == 1) => {
                Intent::Place { pos, facing: Face::North, slot }
            }
            _ => Intent::Dig { pos, slot },
        };
        let change = match intent {
            Intent::Place { .. } => own.zip(places.map(Block::new)),
            Intent::Dig { .. } => own.map(|pos| (pos, Block::AIR)),
            _ => None,
        };
        if let Ok(number) = guest.client.act(world, intent) {
            change.inspect(|&(pos, block)| model.intend(pos, block));
            self.sent.push_back((number, change));
            tally.count("intents");
        }
    }
}
