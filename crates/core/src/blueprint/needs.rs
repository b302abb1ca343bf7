//! The parts of the engine that a blueprint needs.

use super::settings::{Bodies, Landform, MoistureFrom, PatchFrom, Scatter};
use super::{Blueprint, BlueprintError, Setting, Shape, tagged::Tag};
use crate::EnginePart;

impl Blueprint<'_> {
    /// Whether a game must have this part of the engine to use it.
    #[inline(always)]
    pub fn needs(&self, part: EnginePart) -> bool {
        let is = |setting, choice| self.setting(setting) == choice;
        let is_landform = |landform: Landform| is(Setting::Landform, landform as i32);
        // A planet has a climate of its own, and no cells to take patches from.
        let is_off_planet = |setting, choice| is(setting, choice) && !is_landform(Landform::Planet);
        match part {
            EnginePart::Planet => is_landform(Landform::Planet),
            EnginePart::Cells => {
                is_landform(Landform::Cells)
                    || is_off_planet(Setting::MoistureFrom, MoistureFrom::Cells as i32)
                    || is(Setting::Scatter, Scatter::Poisson as i32) && self.uses_graph()
            }
            EnginePart::Provinces => {
                is_landform(Landform::Provinces)
                    || is_off_planet(Setting::PatchFrom, PatchFrom::Simplex as i32)
            }
            EnginePart::Regions => {
                is_landform(Landform::Regions)
                    || is_off_planet(Setting::PatchFrom, PatchFrom::Region as i32)
            }
            EnginePart::Images => !self.control_images().is_empty(),
            EnginePart::Structures => !self.tagged(Tag::Places).is_empty(),
            EnginePart::Pins => !self.pins().is_empty(),
            EnginePart::Finite => !is(Setting::WorldWidth, 0),
            EnginePart::Slopes => is(Setting::PatchFrom, PatchFrom::Slope as i32),
            EnginePart::Continent => self.uses_graph(),
            EnginePart::Life => !self.tagged(Tag::Rules).is_empty(),
            EnginePart::Hills => {
                is_landform(Landform::Hills) || self.biomes().iter().any(|biome| biome.lift != 0)
            }
            EnginePart::Caves => {
                !is(Setting::CaveShare, 0)
                    || self.resources().iter().any(|it| it.shape == Shape::Vein)
            }
            EnginePart::Contents
            | EnginePart::Updates
            | EnginePart::Dimensions
            | EnginePart::Files => false,
        }
    }

    /// Refuses it if this program lacks a part that it needs.
    pub(super) fn check_parts(&self) -> Result<(), BlueprintError> {
        let lacking = EnginePart::ALL.iter().find(|part| !part.is_built() && self.needs(**part));
        lacking.map_or(Ok(()), |&part| Err(BlueprintError::MissingPart(part)))
    }

    /// Whether its world is built on the graph of sites.
    fn uses_graph(&self) -> bool {
        let get = |setting| self.setting(setting);
        match Landform::of(get(Setting::Landform)) {
            Landform::Planet => return false,
            Landform::Continent | Landform::Cells | Landform::Provinces => return true,
            Landform::Hills | Landform::Regions => {}
        }
        Bodies::of(get(Setting::Bodies)) == Bodies::BySize
            || matches!(
                MoistureFrom::of(get(Setting::MoistureFrom)),
                MoistureFrom::Water | MoistureFrom::Cells
            )
            || matches!(
                PatchFrom::of(get(Setting::PatchFrom)),
                PatchFrom::Simplex | PatchFrom::Slope
            )
            || [Setting::Rivers, Setting::Towns, Setting::Landmarks]
                .into_iter()
                .any(|switch| get(switch) != 0)
            || !self.pins().is_empty()
            || self.plan().is_some()
            || self.has_places()
    }
}
