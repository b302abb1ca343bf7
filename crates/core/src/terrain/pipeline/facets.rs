//! Spans the ground, the moisture and the sea between the sites, one triangle of them at a time.

use super::{
    Layers, Overlay, Pipeline,
    grid::{Area, NODES},
};
use crate::Terrain;
use crate::blueprint::{Setting, WHOLE, settings::MoistureFrom};
use crate::fixed::{FULL, scale};
use crate::terrain::{
    cost,
    graph::{Plane, SiteGraph, Triangle, Water},
    landform::{room_for_hills, wobble},
    step_budget::Resumable,
};

/// Stands in the place of the sea for a node whose triangle is still to come.
const UNSPANNED: u8 = u8::MAX;

/// A triangle of sites with what is known at its corners.
#[derive(Default)]
struct Facet {
    triangle: Triangle,
    /// The weight of the detail noise, if the landform is one that is spanned between its sites.
    roughness: Option<i32>,
    shore: i32,
    /// Fine heights above the sea and below it, unless no corner has any.
    raised: Option<Plane>,
    lowered: Option<Plane>,
    /// The moisture, if it comes from water.
    moisture: Option<Plane>,
    sea: Terrain,
}

impl Pipeline<'_> {
    /// The cursor's entries are the nodes. Each finds its triangle, unless one before it has.
    #[inline(never)]
    pub(super) fn graph_at_nodes(&mut self) -> Resumable {
        let Some(overlay) = self.overlay.as_deref_mut() else { return Ok(()) };
        let (graph, job) = (&mut self.graph, &mut self.job);
        if !core::mem::replace(&mut job.cursor.is_prepared, true) {
            overlay.await_facets(job.nodes);
        }
        let roughness = graph.params.has_detail().then(|| graph.params.weight(Setting::Roughness));
        let mut facet = Facet { roughness, shore: graph.params.shore(), ..Facet::default() };
        while let Some(node) =
            (job.cursor.entry.into()..NODES * NODES).find(|&node| overlay.seas[node] == UNSPANNED)
        {
            graph.find_triangle(job.home, overlay.point(node), &mut facet.triangle)?;
            facet.survey(graph)?;
            let units = facet.span(self.layers, overlay, node);
            debug_assert!(overlay.seas[node] != UNSPANNED, "the triangle holds its first node");
            job.cursor.entry = node as u16 + 1;
            graph.budget.stepped(units)?;
        }
        Ok(())
    }
}

impl Overlay {
    fn await_facets(&mut self, nodes: Area) {
        self.seas.fill(Terrain::Land as u8);
        for z in nodes.zs() {
            self.seas[z * NODES..][nodes.xs()].fill(UNSPANNED);
        }
    }
}

impl Facet {
    #[inline(never)]
    fn survey(&mut self, graph: &mut SiteGraph) -> Resumable {
        let has_moisture = graph.params.moisture_from == MoistureFrom::Water;
        let (mut heights, mut moisture) = ([0; 3], [0; 3]);
        self.sea = Terrain::Land;
        for (corner, &cell) in self.triangle.cells.iter().enumerate() {
            heights[corner] = graph.generated(cell)? - self.shore;
            if has_moisture {
                moisture[corner] = graph.moisture(cell)?;
            }
            // The corners are neighbours, so those under the sea belong to one body.
            match graph.water(cell)? {
                Water::Ocean => self.sea = Terrain::Ocean,
                Water::Lake => self.sea = Terrain::Lake,
                _ => {}
            }
        }
        let part = |[a, b, c]: [i32; 3]| {
            (a.max(b).max(c) > 0).then(|| Plane::through([a.max(0), b.max(0), c.max(0)]))
        };
        (self.raised, self.lowered) =
            (part(heights), part([-heights[0], -heights[1], -heights[2]]));
        self.moisture = has_moisture.then(|| Plane::through(moisture));
        graph.budget.spend(cost::FACET);
        Ok(())
    }

    /// Spans its nodes from `first` on, whose shifts hold the detail noise. Returns the cost.
    #[inline(never)]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    fn span(&self, layers: &mut Layers, overlay: &mut Overlay, first: usize) -> u32 {
        let mut units = cost::FACET_SWEEP;
        for node in first..NODES * NODES {
            if overlay.seas[node] == UNSPANNED
                && let Some(weights) = self.triangle.weigh(overlay.point(node))
            {
                self.span_node(weights, layers, node);
                overlay.seas[node] = self.sea as u8;
                units += cost::GRAPH_NODE;
            }
        }
        units
    }

    #[inline(never)]
    fn span_node(&self, weights: [i32; 2], layers: &mut Layers, node: usize) {
        let mut hills = 0;
        if let Some(roughness) = self.roughness {
            let (mut height, mut room) = (self.shore, 0);
            if let Some(raised) = &self.raised {
                let raised = raised.at(weights).max(0);
                (height, room) = (height + raised, room_for_hills(raised));
            }
            if let Some(lowered) = &self.lowered {
                let lowered = lowered.at(weights).max(0);
                (height, room) = (height - lowered, room + room_for_hills(lowered));
            }
            hills = wobble(layers.shift[node], roughness);
            layers.shift[node] = (height + scale(room, hills)).clamp(0, i16::MAX.into()) as i16;
        }
        if let Some(moisture) = &self.moisture {
            // Hollows are a little wetter, which frays the borders of biomes.
            let moisture = scale(moisture.at(weights), FULL - hills / 8);
            layers.moisture[node] = moisture.clamp(0, WHOLE - 1) as i16;
        }
    }
}
