//! The blocks of features: trees, objects, bridges, houses and landmarks.

use super::{Blocks, Draw, Material};
use crate::blueprint::{ResourceDef, Shape};
use crate::built::HAS_COURSES;
use crate::terrain::pipeline::HousePart;
use crate::{Block, Column, Feature, LocalColumn, chunk::Tree};

const LANDMARK_BLOCKS: i32 = 7;
const WALL_BLOCKS: i32 = 3;
/// Crowns start at least this far above the foot of the trunk.
const HEADROOM_BLOCKS: i32 = 2;

impl Blocks<'_> {
    /// Draws the part of a feature that is on its own column, but for a wide crown.
    pub(super) fn draw_feature(&self, column: Column, feature: Feature, canvas: &mut impl Draw) {
        let (ground, surface) = (i32::from(column.height()), i32::from(column.surface()));
        match feature {
            Feature::Road | Feature::Town | Feature::Structure | Feature::Pin(_) => {}
            Feature::Resource(_) if self.has_tree_models() && self.has_tree_model(column) => {}
            Feature::Bridge | Feature::Landmark | Feature::House if !HAS_COURSES => {}
            Feature::Bridge => canvas.fill(surface, surface + 1, self.material(Material::Bridge)),
            Feature::Landmark => {
                canvas.fill(ground, surface + LANDMARK_BLOCKS, self.material(Material::Landmark))
            }
            Feature::House => {
                let (wall, eaves) = (self.material(Material::Wall), ground + WALL_BLOCKS);
                let part = HousePart::of(column.variant());
                let (wall_from, roof_blocks) = match part {
                    HousePart::Wall => (ground, 1),
                    HousePart::Door | HousePart::Window => (eaves - 1, 1),
                    HousePart::Room => (eaves, 2),
                    HousePart::Ridge => (eaves, 3),
                };
                if part == HousePart::Window {
                    canvas.fill(ground, ground + 1, wall);
                }
                canvas.fill(wall_from, eaves, wall);
                canvas.fill(eaves, eaves + roof_blocks, self.material(Material::Roof));
            }
            Feature::Resource(row) => {
                let Some(resource) = self.resources.table().get(row.into()) else { return };
                let top = ground + i32::from(resource.min_size) + i32::from(column.variant());
                if resource.shape != Shape::Spawn {
                    let block = Block::from(resource.block).with_waterlogged(!column.is_land());
                    canvas.fill(ground, top, block);
                }
                if resource.shape == Shape::SlimTree {
                    canvas.fill(top, top + 2, resource.crown);
                }
            }
        }
    }
}

/// Draws the leaves that a wide tree has over one column. They take only open air.
#[inline]
pub(super) fn crown(
    tree: Tree,
    resource: &ResourceDef,
    at: LocalColumn,
    column: Column,
    canvas: &mut impl Draw,
) {
    let (dx, dz) = (i32::from(at.x()) - tree.root().x(), i32::from(at.z()) - tree.root().z());
    // From the top of the trunk, by the square of the distance from it.
    let (from, to) = match (resource.shape, dx * dx + dz * dz) {
        (_, 6..) => return,
        (Shape::ConeTree, 0) => (0, 2),
        (Shape::ConeTree, 1) => (-4, 1),
        (Shape::ConeTree, 2) => (-4, -1),
        (Shape::ConeTree, _) => (-4, -3),
        (Shape::FlatTree, ..=2) => (-1, 1),
        (Shape::FlatTree, _) => (-1, 0),
        (_, ..=1) => (-2, 2),
        (_, 2) => (-2, 1),
        _ => (-2, 0),
    };
    let foot = i32::from(tree.ground());
    let top = foot + i32::from(resource.min_size) + i32::from(tree.variant());
    let from = (top + from).max(foot + HEADROOM_BLOCKS).max(column.surface().into());
    canvas.fill_air(from, top + to, resource.crown.into());
}
