//! Whole steps of a mesh at once, on a CPU with vectors. They give the same quads as the steps that
//! can pause, and take their place while the budget is unlimited.

mod cut;
mod load;
mod search;
#[cfg(test)]
mod tests;

pub(super) use cut::Cut;
pub(super) use load::Load;
