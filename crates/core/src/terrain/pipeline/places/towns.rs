//! The towns near a place, whichever landform put them there.

use super::Pipeline;
use crate::blueprint::{CellKind, PinDetails, Setting};
use crate::terrain::graph::Built;
use crate::terrain::places::{Rect, Town};
use crate::terrain::{cost, space::GridCell, step_budget::Resumable};

impl Pipeline<'_> {
    /// Visits every town whose centre lies in a rectangle of at most 400 blocks. After a pause it
    /// begins again.
    #[inline(never)]
    pub(in crate::terrain) fn each_town_in(
        &mut self,
        rect: Rect,
        visit: &mut dyn FnMut(Town),
    ) -> Resumable {
        let params = &self.graph.params;
        let (blueprint, trees) = (params.blueprint, params.trees);
        let mut room_blocks = params.get(Setting::TownRadius);
        if !blueprint.is_planet() {
            room_blocks = room_blocks.min(params.get(Setting::CellSize) * 3 / 5);
        }
        let pins = blueprint.pins().unnamed().iter().zip(1..);
        let pins = pins.filter(|(pin, _)| pin.kind == CellKind::Town);
        self.graph.budget.spend(cost::FIND_TOWNS + params.pin_count() * cost::PIN_ROW);
        for (pin, number) in pins.clone().filter(|(pin, _)| rect.gap([pin.x, pin.z]) == 0) {
            let details = blueprint.places().pins().get(usize::from(number - 1));
            visit(Town::new([pin.x, pin.z], details.unwrap_or(PinDetails::PLAIN).size, number));
        }
        let mut generated = |centre: [i32; 2]| {
            if rect.gap(centre) == 0 && pins.clone().all(|(pin, _)| [pin.x, pin.z] != centre) {
                visit(Town::generated(trees, centre, room_blocks));
            }
        };
        if let Some(plan) = self.graph.params.has_images().then(|| blueprint.plan()).flatten() {
            self.graph.budget.spend(cost::OPEN_PLAN + cost::PLANNED_TOWN);
            plan.towns_between(rect.along(1)).for_each(&mut generated);
        }
        if !self.graph.params.is_on(Setting::Towns) {
            return Ok(());
        }
        match self.planet() {
            Some(mut planet) => planet.each_town_near(rect.middle(), rect.size, &mut generated),
            None => self.each_town_of_graph(rect, &mut generated),
        }
    }

    #[inline(never)]
    fn each_town_of_graph(&mut self, rect: Rect, visit: &mut dyn FnMut([i32; 2])) -> Resumable {
        let graph = &mut self.graph;
        // The warp moves nothing by more than a cell or so.
        let cells = rect.squares(graph.params.get(Setting::CellSize)).grown(2);
        let [x, z] = cells.middle();
        graph.approach(GridCell { x, z });
        for [x, z] in cells.squares(graph.params.get(Setting::DistrictCells)).columns() {
            if let Some(at) = graph.town(GridCell { x, z })?
                && cells.gap([at.x, at.z]) == 0
                && graph.kind(at)? != CellKind::Town
                && graph.built(at)? == Built::Town
            {
                let site = graph.site(at, at)?;
                graph.budget.spend(cost::UNWARP);
                visit(graph.params.unwarped(at, site).into());
            }
        }
        Ok(())
    }
}
