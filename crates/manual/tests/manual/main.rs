//! Holds the manual to the product. docs/testing.md says where each kind of sample is checked.

mod blocks;
mod blueprints;
mod links;
mod pages;
mod rust;
