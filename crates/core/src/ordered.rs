//! An ordered map with 64-bit keys, in memory that the caller lends.
//!
//! It is a treap: a search tree by key and a heap by priority. A node's priority is a hash of its
//! place in the memory, so it takes no room, and the depth is about 2 ln n for any order of keys.

use bytemuck::Pod;
use core::marker::PhantomData;

// A node is these words, and then its value.
const KEY_LOW: usize = 0;
const KEY_HIGH: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;
const VALUE: usize = 4;

/// The index of a node's first word.
type Node = u32;
const NO_NODE: Node = u32::MAX;

/// The index of a word that names a node.
type Link = usize;
const ROOT: Link = usize::MAX;

/// The map has no room for another key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Full;

/// A map from `u64` to `V` that lists its keys in ascending order. Every call takes O(log n).
pub(crate) struct OrderedMap<'a, V> {
    tree: Tree<'a>,
    values: PhantomData<V>,
}

impl<'a, V: Pod> OrderedMap<'a, V> {
    const NODE_WORDS: usize = {
        assert!(align_of::<V>() <= align_of::<u32>());
        VALUE + size_of::<V>().div_ceil(size_of::<u32>())
    };

    /// How many words hold so many keys.
    pub const fn words(capacity: usize) -> usize {
        capacity.saturating_mul(Self::NODE_WORDS)
    }

    /// An empty map. What the memory holds does not matter.
    pub const fn new(words: &'a mut [u32]) -> Self {
        let tree = Tree { words, root: NO_NODE, free: NO_NODE, used_words: 0, len: 0 };
        Self { tree, values: PhantomData }
    }

    pub const fn len(&self) -> usize {
        self.tree.len as usize
    }

    pub fn capacity(&self) -> usize {
        self.tree.usable_words() / Self::NODE_WORDS
    }

    pub fn clear(&mut self) {
        let tree = &mut self.tree;
        (tree.root, tree.free, tree.used_words, tree.len) = (NO_NODE, NO_NODE, 0, 0);
    }

    /// Adds the key, or replaces its value, which a full map allows too.
    pub fn insert(&mut self, key: u64, value: V) -> Result<&mut V, Full> {
        let node = self.tree.find_or_add(key, Self::NODE_WORDS)?;
        let stored = self.value_mut(node);
        *stored = value;
        Ok(stored)
    }

    pub fn remove(&mut self, key: u64) -> Option<V> {
        self.tree.remove(key).map(|node| *self.value(node))
    }

    /// The least key that is not below `key`.
    pub fn first_from(&self, key: u64) -> Option<(u64, &V)> {
        self.tree.first_from(key).map(|node| (self.tree.key(node), self.value(node)))
    }

    /// The greatest key.
    pub fn last(&self) -> Option<(u64, &V)> {
        self.tree.last().map(|node| (self.tree.key(node), self.value(node)))
    }

    fn value(&self, node: Node) -> &V {
        let words = &self.tree.words[node as usize + VALUE..][..Self::NODE_WORDS - VALUE];
        bytemuck::from_bytes(&bytemuck::cast_slice(words)[..size_of::<V>()])
    }

    fn value_mut(&mut self, node: Node) -> &mut V {
        let words = &mut self.tree.words[node as usize + VALUE..][..Self::NODE_WORDS - VALUE];
        bytemuck::from_bytes_mut(&mut bytemuck::cast_slice_mut(words)[..size_of::<V>()])
    }
}

/// The part of a map that does not depend on its values, so that all maps share its code.
struct Tree<'a> {
    words: &'a mut [u32],
    root: Node,
    /// The first of the removed nodes, which are chained through their left links.
    free: Node,
    /// The words from here on have not been part of a node since the map was last cleared.
    used_words: u32,
    len: u32,
}

/// No two nodes have the same priority, since each step of the hash can be undone.
fn priority(node: Node) -> u32 {
    let mixed = node.wrapping_add(1).wrapping_mul(0x9E37_79B1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35)
}

impl Tree<'_> {
    fn usable_words(&self) -> usize {
        self.words.len().min(NO_NODE as usize)
    }

    fn key(&self, node: Node) -> u64 {
        let node = &self.words[node as usize..][..VALUE];
        u64::from(node[KEY_HIGH]) << 32 | u64::from(node[KEY_LOW])
    }

    fn target(&self, link: Link) -> Option<Node> {
        Some(if link == ROOT { self.root } else { self.words[link] }).filter(|&to| to != NO_NODE)
    }

    fn set_target(&mut self, link: Link, node: Option<Node>) {
        *(if link == ROOT { &mut self.root } else { &mut self.words[link] }) =
            node.unwrap_or(NO_NODE);
    }

    /// The link of `node` below which `key` belongs.
    fn link_towards(&self, node: Node, key: u64) -> Link {
        node as usize + if key < self.key(node) { LEFT } else { RIGHT }
    }

    /// The link that names the key's node, or the empty one at which the search for it ends.
    fn link_to(&self, key: u64) -> Link {
        let mut link = ROOT;
        while let Some(node) = self.target(link).filter(|&node| self.key(node) != key) {
            link = self.link_towards(node, key);
        }
        link
    }

    fn find(&self, key: u64) -> Option<Node> {
        self.target(self.link_to(key))
    }

    fn first_from(&self, key: u64) -> Option<Node> {
        let (mut link, mut least) = (ROOT, None);
        while let Some(node) = self.target(link) {
            if self.key(node) < key {
                link = node as usize + RIGHT;
            } else {
                (link, least) = (node as usize + LEFT, Some(node));
            }
        }
        least
    }

    fn last(&self) -> Option<Node> {
        core::iter::successors(self.target(ROOT), |&node| self.target(node as usize + RIGHT)).last()
    }

    fn allocate(&mut self, node_words: usize) -> Result<Node, Full> {
        let mut node = self.free;
        if node != NO_NODE {
            self.free = self.words[node as usize + LEFT];
        } else if self.usable_words() - self.used_words as usize >= node_words {
            node = self.used_words;
            self.used_words += node_words as u32;
        } else {
            return Err(Full);
        }
        self.len += 1;
        Ok(node)
    }

    fn find_or_add(&mut self, key: u64, node_words: usize) -> Result<Node, Full> {
        if let Some(node) = self.find(key) {
            return Ok(node);
        }
        let new = self.allocate(node_words)?;
        self.words[new as usize + KEY_LOW] = key as u32;
        self.words[new as usize + KEY_HIGH] = (key >> 32) as u32;
        let mut link = ROOT;
        while let Some(node) = self.target(link).filter(|&node| priority(node) > priority(new)) {
            link = self.link_towards(node, key);
        }
        // The new node takes the place of a subtree, which is split by key into its two children.
        let mut rest = self.target(link);
        self.set_target(link, Some(new));
        let (mut lesser, mut greater) = (new as usize + LEFT, new as usize + RIGHT);
        while let Some(node) = rest {
            let onward = self.link_towards(node, key);
            let side = if self.key(node) < key { &mut lesser } else { &mut greater };
            self.set_target(core::mem::replace(side, onward), rest);
            rest = self.target(onward);
        }
        self.set_target(lesser, None);
        self.set_target(greater, None);
        debug_assert_eq!(self.find(key), Some(new));
        Ok(new)
    }

    /// Frees the key's node, whose value stays readable until the next insertion.
    fn remove(&mut self, key: u64) -> Option<Node> {
        let mut link = self.link_to(key);
        let removed = self.target(link)?;
        // Its two subtrees are merged by priority into its place.
        let mut lesser = self.target(removed as usize + LEFT);
        let mut greater = self.target(removed as usize + RIGHT);
        while let (Some(left), Some(right)) = (lesser, greater) {
            if priority(left) > priority(right) {
                self.set_target(link, lesser);
                link = left as usize + RIGHT;
                lesser = self.target(link);
            } else {
                self.set_target(link, greater);
                link = right as usize + LEFT;
                greater = self.target(link);
            }
        }
        self.set_target(link, lesser.or(greater));
        self.words[removed as usize + LEFT] = core::mem::replace(&mut self.free, removed);
        self.len -= 1;
        Some(removed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
    use std::collections::BTreeMap;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_agrees_with_a_b_tree(
            capacity in 0..40_usize,
            garbage in any::<u32>(),
            calls in vec((0..100, 0..8_u64, 0..8_u64, any::<[u16; 3]>()), 0..400),
        ) {
            let mut words = vec![garbage; OrderedMap::<[u16; 3]>::words(capacity)];
            let (mut map, mut model) = (OrderedMap::new(&mut words), BTreeMap::new());
            prop_assert_eq!(map.capacity(), capacity);
            for (call, high, low, value) in calls {
                let key = high << 61 | low << 29;
                match call {
                    0 => {
                        map.clear();
                        model.clear();
                    }
                    1..30 => prop_assert_eq!(map.remove(key), model.remove(&key)),
                    _ if model.len() == capacity && !model.contains_key(&key) => {
                        prop_assert_eq!(map.insert(key, value), Err(Full));
                    }
                    _ => {
                        prop_assert_eq!(map.insert(key, value).copied(), Ok(value));
                        model.insert(key, value);
                    }
                }
                let listed = core::iter::successors(map.first_from(0), |(key, _)| {
                    map.first_from(key + 1)
                });
                prop_assert!(listed.eq(model.iter().map(|(&key, value)| (key, value))));
                prop_assert_eq!(map.len(), model.len());
                prop_assert_eq!(map.last(), model.last_key_value().map(|(&key, to)| (key, to)));
            }
        }
    }

    #[test]
    fn ascending_keys_make_a_shallow_tree() {
        const KEYS: u64 = 1 << 16;
        let mut words = vec![0; OrderedMap::<()>::words(KEYS as usize)];
        let mut map = OrderedMap::new(&mut words);
        (0..KEYS).for_each(|key| assert!(map.insert(key, ()).is_ok()));
        let tree = &map.tree;
        let depth = |key| {
            let below = |&node: &Node| tree.target(tree.link_towards(node, key));
            core::iter::successors(tree.target(ROOT), below).count()
        };
        assert!((0..KEYS).map(depth).all(|depth| depth <= 3 * KEYS.ilog2() as usize));
    }
}
