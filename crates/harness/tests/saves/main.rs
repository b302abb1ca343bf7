//! Saves under every fault, byte by byte.

mod script;
mod store_cuts;
mod store_damage;
mod store_figures;
mod store_files;
mod store_format;
mod store_migration;
mod store_random;
mod world_faults;
mod world_figures;
mod world_kept;
mod world_limits;
mod world_migration;
mod world_soak;
