//! Items, inventories and crafting.
