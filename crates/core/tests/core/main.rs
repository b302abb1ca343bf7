//! Blueprints and terrain, through the public API.

mod blueprint;
