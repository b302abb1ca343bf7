//! Simulated players.

use crate::{
    Action::{self, *},
    Aim, Choice, Dice, Ending,
    media::{After, Fault},
};
use std::collections::VecDeque;
use terrella::{ColumnPos, WORLD_LIMIT};

/// Chooses actions. It keeps coming back to a few places, so that it meets its own edits again.
pub struct Player {
    at: ColumnPos,
    heading: [i32; 2],
    /// Blocks a tick: a stroll or a sprint.
    speed: i32,
    haunts: [ColumnPos; 4],
    /// Of 16 saves, how many something goes wrong in.
    misfortune: u32,
    /// How much likelier than any one kind of edit a save is.
    save_weight: u32,
    planned: VecDeque<Action>,
}

fn clamped(x: i32, z: i32) -> ColumnPos {
    let clamp = |value: i32| value.clamp(-WORLD_LIMIT, WORLD_LIMIT);
    ColumnPos::new(clamp(x), clamp(z)).expect("it was clamped")
}

impl Player {
    /// A player with habits of its own, who haunts the origin, a corner of the world and elsewhere.
    pub fn new(dice: &mut Dice) -> Self {
        let mut edge = || dice.pick(&[-WORLD_LIMIT, WORLD_LIMIT]);
        let corner = clamped(edge(), edge());
        let mut within = |reach| clamped(dice.around(reach), dice.around(reach));
        Self {
            at: ColumnPos::ORIGIN,
            heading: [1, 0],
            speed: 1,
            haunts: [ColumnPos::ORIGIN, corner, within(60), within(1 << 30)],
            misfortune: dice.pick(&[0, 4, 12, 15, 15, 15]),
            save_weight: dice.pick(&[1, 12, 60, 200, 200]),
            planned: VecDeque::new(),
        }
    }

    /// The next action.
    pub fn act(&mut self, dice: &mut Dice) -> Action {
        while self.planned.is_empty() {
            self.plan(dice);
        }
        self.planned.pop_front().expect("something was planned")
    }

    fn plan(&mut self, dice: &mut Dice) {
        match dice.below(30 + self.save_weight) {
            0..2 => self.walk(dice),
            2 => self.sprawl(dice),
            3 => {
                self.at = dice.pick(&self.haunts);
                self.planned.push_back(Step(self.at));
            }
            4 => self.planned.push_back(match dice.below(16) {
                0 => Update,
                1 => Restart,
                2 | 10 | 11 => Rot(dice.below(1 << 16), dice.byte()),
                3 => Pace,
                4..8 => Wait(dice.below(40) as u16),
                8 => LoseNames,
                9 => Look,
                12 | 13 => {
                    let place = [0; 2].map(|_| dice.pick(&[-1, 0, 0, 1]));
                    Relight(place, Self::aim(dice), dice.below(1 << 16) as u16)
                }
                _ => Heal,
            }),
            5..16 => self.build(dice),
            16..24 => self.handle_items(dice),
            24 | 25 => self.share_the_world(dice),
            26 | 27 => self.batch(dice),
            28 => self.give_room_back(dice),
            29 if dice.one_in(3) => self.visit_menu(dice),
            29 => self.planned.push_back(Sleep(dice.byte())),
            _ => self.save(dice),
        }
    }

    fn walk(&mut self, dice: &mut Dice) {
        if dice.one_in(2) {
            self.heading = [dice.around(1), dice.around(1)];
            self.speed = dice.pick(&[1, 1, 1, 6]);
        }
        for _ in 0..=dice.below(5) {
            let [dx, dz] = self.heading.map(|step| step * self.speed);
            self.at = clamped(self.at.x() + dx, self.at.z() + dz);
            self.planned.push_back(Step(self.at));
        }
    }

    /// Builds all around a haunt, so that not all of it fits a small memory at once.
    fn sprawl(&mut self, dice: &mut Dice) {
        let haunt = dice.pick(&self.haunts[..2]);
        self.at = clamped(haunt.x() + dice.around(20), haunt.z() + dice.around(20));
        let block = dice.below(1 << 16) as u16;
        self.planned.extend([Step(self.at), Settle, Fill(Self::aim(dice), block, 3)]);
    }

    fn aim(dice: &mut Dice) -> Aim {
        match dice.below(8) {
            0..5 => Aim::Near([dice.around(3), dice.around(2), dice.around(3)].map(|d| d as i8)),
            5 => Aim::Height(dice.pick(&[0, 1, 63, 64, 127, 255])),
            6 => Aim::Changed(dice.byte()),
            _ if dice.one_in(3) => Aim::Door(dice.byte()),
            _ => Aim::Entity(dice.byte()),
        }
    }

    /// Mostly waits for the ground to arrive, but not always.
    fn settle(&mut self, dice: &mut Dice) {
        if !dice.one_in(8) {
            self.planned.push_back(Settle);
        }
    }

    fn change(dice: &mut Dice) -> Action {
        let block = if dice.one_in(3) { 0 } else { dice.below(1 << 16) as u16 };
        match dice.below(24) {
            22 => Swing(Aim::Door(dice.byte())),
            23 => Swing(Self::aim(dice)),
            20 => Top(Self::aim(dice), block),
            21 => Object(Self::aim(dice), block),
            0..6 => Set(Self::aim(dice), block),
            6 => Fill(Self::aim(dice), block, dice.pick(&[2, 2, 3, 5])),
            7..13 => Undo(Aim::Changed(dice.byte())),
            13 => Fell(dice.byte()),
            14 => Harvest(dice.byte(), dice.pick(&[0, 1, 30, 255])),
            15 => Write(Aim::Entity(dice.byte()), dice.byte()),
            16 | 17 => {
                let place = [dice.pick(&[0, 0, 1, -3]), dice.pick(&[0, 0, -1])];
                Jot(place, dice.byte(), dice.pick(&[0, 0, 0, 1, 4, 7, 13, 150]))
            }
            _ => Note(dice.byte()),
        }
    }

    fn build(&mut self, dice: &mut Dice) {
        self.settle(dice);
        self.planned.push_back(Self::change(dice));
    }

    fn batch(&mut self, dice: &mut Dice) {
        self.settle(dice);
        self.planned.push_back(Begin);
        for _ in 0..dice.below(7) {
            self.planned.push_back(if dice.one_in(12) { Portal } else { Self::change(dice) });
        }
        let ending = dice.pick(&[Ending::Commit, Ending::Commit, Ending::Heedless, Ending::Abort]);
        self.planned.push_back(End(ending));
    }

    fn give_room_back(&mut self, dice: &mut Dice) {
        self.settle(dice);
        let choice = dice.byte();
        self.planned.push_back(dice.pick(&[Restore(choice), Restore(choice), Reset(choice)]));
    }

    fn share_the_world(&mut self, dice: &mut Dice) {
        let radius = dice.pick(&[0, 0, 1, 1, 2]);
        self.planned.push_back(match dice.below(12) {
            0..3 => Join(radius),
            3 => Leave,
            4 => Zoom(radius),
            5 | 6 => Portal,
            7 | 8 => Recall(dice.byte()),
            _ => Turn(dice.byte()),
        });
    }

    fn visit_menu(&mut self, dice: &mut Dice) {
        let slot = dice.pick(&[0, 0, 1, 7]);
        let choice = match dice.below(8) {
            0..4 => Choice::Play(slot),
            4..6 => Choice::Copy(slot),
            _ => Choice::Erase(slot),
        };
        let most_bytes = dice.pick(&[60, 600, 6000]);
        self.planned.push_back(Menu(choice, dice.one_in(2).then(|| dice.below(most_bytes) as u16)));
    }

    fn handle_items(&mut self, dice: &mut Dice) {
        self.settle(dice);
        let (entity, slot) = (Aim::Entity(dice.byte()), dice.byte());
        self.planned.push_back(match dice.below(16) {
            0..3 => Dig(Self::aim(dice)),
            3..7 => Place(Self::aim(dice), slot),
            // Logs and planks to craft with, chests, signs and doors, or anything.
            7 | 8 => Find(dice.pick(&[0, 1, 4, 4, 5, 16, slot]), dice.pick(&[1, 3, 8])),
            9 => Craft(slot),
            10..13 => Stow(entity, slot, dice.pick(&[1, 5, 255])),
            13 | 14 => Fetch(entity, slot, dice.pick(&[1, 5, 255])),
            _ => Write(entity, slot),
        });
    }

    fn save(&mut self, dice: &mut Dice) {
        match dice.below(16) {
            0..7 => self.build(dice),
            7 => self.batch(dice),
            8 => self.share_the_world(dice),
            9 => self.give_room_back(dice),
            _ => self.handle_items(dice),
        }
        if dice.one_in(2) {
            self.planned.push_back(Note(dice.byte()));
        }
        if dice.one_in(2) {
            self.planned.push_back(Heal);
        }
        if dice.below(16) < self.misfortune {
            let fault = match dice.below(16) {
                0 => Fault::Full,
                1 => Fault::Glitch,
                2 => Fault::BadRead,
                _ => Fault::PowerCut,
            };
            // An append takes a few calls and a compaction hundreds, but the moment that matters
            // most lies between their last two syncs.
            let most_calls = dice.pick(&[2, 2, 3, 8, 30, 120]);
            let calls = dice.below(most_calls).into();
            let after = match dice.below(3) {
                0 => After::Calls(calls),
                _ => After::Syncs(dice.pick(&[0, 0, 1, 1, 2]) * u64::from(most_calls <= 3), calls),
            };
            self.planned.push_back(Arm(fault, after));
        }
        self.planned.push_back(match dice.below(8) {
            0 => dice.pick(&[SaveNow, SaveNow, Quit]),
            1 | 2 => Save(dice.below(8) as u16),
            _ => Save(u16::MAX),
        });
    }
}
