//! Faulty media, simulated players, and the plain model that the engine is checked against.
//!
//! A [`Player`] turns [`Dice`] into [`Action`]s, and a [`Session`] carries each out on a real world
//! and on the model. Any difference between the two is a panic.

mod action;
mod camps;
mod dice;
mod model;
mod player;
mod release;
mod session;
mod setup;
mod tally;

pub mod frames;
pub mod living;
pub mod media;
pub mod records;
pub mod together;

pub use action::{Action, Aim, Choice, Ending};
pub use camps::CAMPS;
pub use dice::Dice;
pub use player::Player;
pub use release::Release;
pub use session::Session;
pub use setup::{FULL_SAVES, KEPT_SAVES, Setup};
pub use tally::Tally;

/// Lets the dice choose a setup and play it, for as long as `goes_on` and the dice last.
pub fn simulate(mut dice: Dice, mut goes_on: impl FnMut() -> bool) -> Tally {
    let setup = Setup::roll(&mut dice);
    let (mut session, mut player) = (Session::new(setup), Player::new(&mut dice));
    let mut next = || (!dice.is_spent() && goes_on()).then(|| player.act(&mut dice));
    session.play(std::iter::from_fn(&mut next).fuse());
    session.calm_down();
    session.tally()
}
