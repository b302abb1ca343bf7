//! Blueprints and terrain, through the public API.

mod any_blueprint;
mod blueprint;
mod control;
mod features;
mod horizon;
mod map;
mod names;
mod own_columns;
mod places;
mod planet;
mod presets;
mod purity;
mod search;
mod second_edition;
mod water;
