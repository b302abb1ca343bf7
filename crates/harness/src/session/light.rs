//! Light, which must equal the model's and never change behind a mesh's back.

use super::game::Game;
use crate::Aim;
use terrella::light::{Light, Lighter};
use terrella::{Budget, ChunkPos, LocalColumn};

impl Game<'_, '_> {
    /// Lights a chunk near the player, sets a block, and lights the chunk again with the same lighter.
    pub fn relight(&mut self, [dx, dz]: [i8; 2], aim: Aim, block: u16) {
        let Ok(chunk) = self.world.centre().offset(dx.into(), dz.into()) else { return };
        let mut workspace = vec![0xA5A5_A5A5; Lighter::workspace_words(self.world.height(), 9)];
        let mut lighter = self.world.lighter(&mut workspace).unwrap();
        let Some(before) = self.checked_light(&mut lighter, chunk, Budget::UNLIMITED) else {
            return;
        };
        let neighbours = self.resident_around(chunk);
        self.world.mark_meshed(chunk);
        self.set(aim, block);
        let after = self.checked_light(&mut lighter, chunk, Budget::new(1 + u32::from(block)));
        if after.is_some_and(|after| after != before) && neighbours == self.resident_around(chunk) {
            assert!(self.world.is_mesh_stale(chunk), "the light of {chunk} changed unannounced");
            self.session.tally.count("changes of light");
        }
    }

    fn resident_around(&self, chunk: ChunkPos) -> Vec<ChunkPos> {
        chunk.around().filter(|&near| self.world.is_resident(near)).collect()
    }

    fn checked_light(
        &mut self,
        lighter: &mut Lighter,
        chunk: ChunkPos,
        budget: Budget,
    ) -> Option<Vec<Light>> {
        self.world.chunk(chunk)?;
        lighter.begin();
        while !lighter.resume(&mut self.world.surroundings(chunk), &mut { budget }).is_done() {}
        let (light, height) = (lighter.finished().unwrap(), self.world.height().blocks());
        let expected = self.land().light((self.world.view(), &self.glossary), &self.atlas(), chunk);
        let places = LocalColumn::all().flat_map(|at| (0..height).map(move |y| at.at(y as u8)));
        for (at, &expected) in places.zip(&expected) {
            assert_eq!(light.at(at), expected, "the light at {at:?} in {chunk}");
        }
        self.session.tally.count("chunks lit");
        self.session.tally.add(
            "blocks lit by lamps",
            expected.iter().filter(|light| light.lamp > 0).count() as u64,
        );
        Some(expected)
    }
}
