//! The game's calls about light.

use super::World;
use crate::BlockPos;
use crate::light::{Light, Lighter, WorkspaceTooSmall};

impl World<'_> {
    /// A lighter for the selected viewer's dimension. From now on the world [is lit](Self::set_lit).
    pub fn lighter<'l>(
        &mut self,
        workspace: &'l mut [u32],
    ) -> Result<Lighter<'l>, WorkspaceTooSmall> {
        let lighter = self.palette().lighter(workspace)?;
        self.set_lit(true);
        Ok(lighter)
    }

    /// Says whether meshes carry light, as at first they do not. If they do, an edit also makes stale
    /// those that its light can reach. A change makes every mesh stale.
    pub fn set_lit(&mut self, is_lit: bool) {
        if is_lit != self.is_lit() {
            self.parts.residency.edit_reach = if is_lit { Light::FULL - 1 } else { 0 };
            self.mark_all_meshes_stale();
        }
    }

    /// Whether meshes carry light.
    pub fn is_lit(&self) -> bool {
        self.parts.residency.edit_reach > 0
    }

    /// The light in a block, if its chunk is resident. It lights the whole chunk, unless that was the
    /// lighter's last one and nothing near it has changed, and drops what the lighter had begun.
    pub fn light(&self, lighter: &mut Lighter<'_>, pos: BlockPos) -> Option<Light> {
        let chunk = Some(pos.chunk()).filter(|&chunk| self.is_resident(chunk))?;
        Some(lighter.light(&mut self.surroundings(chunk)).at(pos.local()))
    }
}
