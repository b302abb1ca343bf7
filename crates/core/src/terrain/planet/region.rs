//! What varies slowly over a planet: land and sea, highlands, and climate.

use super::noise::{COVES, HEAT, HILLS, ISLANDS, MESAS, PEAKS, RAIN, RIDGES};
use super::plates::{drifted, uplift};
use crate::blueprint::{CellKind, Setting};
use crate::fixed::{FULL, WHOLE, divided, length, lerp, scale, smoothstep, weight};
use crate::terrain::{
    cost, finite,
    params::{BLOCK, Params},
};
use bytemuck::{Pod, Zeroable};

/// [`Region::inland`] grows by about this much with each block from the coast.
const INLAND_A_BLOCK: i32 = 8;
/// Far out at sea, `inland` levels off towards the negative of this, so that arcs can reach the air.
const ABYSS: i32 = 7_000;
/// The sea is too deep beyond this to have a coast with coves.
const SHALLOWS: i32 = -3_600;
/// A pin with a kind reshapes the land this far around it.
const PIN_BLOCKS: i32 = 384;
/// The wind blows from the west. These are the places upwind whose ranges cast a rain shadow.
const UPWIND: [[i32; 2]; 2] = [[-750, 150], [-1_600, 380]];
/// What each eighth of the way from the equator to a pole adds to the moisture.
const RAIN_BELTS: [i32; 10] = [3_000, 900, -3_000, -1_900, 900, 1_200, 500, -300, -800, -800];

/// The settings that only a planet has.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Globe {
    /// The latitude at the origin, and what a block to the north adds. A pole lies at 2^31.
    latitude: u32,
    latitude_a_block: u32,
    rainfall: i32,
    pub volcanoes: i32,
}

impl Globe {
    pub fn new(params: &Params) -> Self {
        let get = |setting| params.blueprint.setting(setting);
        Self {
            latitude: get(Setting::Latitude) as u32 * ((1 << 31) / WHOLE as u32),
            latitude_a_block: (1 << 31) / get(Setting::PoleBlocks) as u32,
            rainfall: get(Setting::Rainfall),
            volcanoes: get(Setting::Volcanoes),
        }
    }

    /// From 0 at an equator to [`WHOLE`] at a pole. Both come again and again.
    pub fn latitude(&self, z: i32) -> i32 {
        let angle = self.latitude.wrapping_sub(self.latitude_a_block.wrapping_mul(z as u32));
        (((angle as i32).unsigned_abs() >> 15) as i32 * WHOLE) >> 16
    }
}

/// One step of working out a [`Region`]. Each needs those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Crust,
    /// The edge of a finite world, coves, and the coasts that pins ask for.
    Coast,
    Climate,
    Highlands,
    /// What is too fine, or too costly, for the sites.
    Finish,
    Done,
}

/// The slow fields at one place.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Region {
    /// It is negative at sea.
    pub inland: i16,
    /// How far hills and mountains rise above the plains, as a weight of the way from the sea to the
    /// top. Before [`Part::Highlands`] it holds the uplift of the plates.
    pub rise: i16,
    /// How much the ground is worn into mesas, as a weight.
    pub mesa: i16,
    /// These are in ten-thousandths, at the level of the sea.
    pub temperature: i16,
    pub moisture: i16,
    parts_done: u16,
}

impl Region {
    pub(super) fn next_part(&self) -> Part {
        use Part::*;
        [Crust, Coast, Climate, Highlands, Finish, Done]
            [usize::from(self.parts_done).min(Done as usize)]
    }

    /// What the next part costs.
    pub(super) fn next_units(&self, params: &Params) -> u32 {
        let pins = params.pin_count() * cost::PIN_ROW;
        match self.next_part() {
            Part::Crust => cost::CRUST,
            Part::Coast => {
                let coves =
                    if i32::from(self.inland) > SHALLOWS { cost::COVES } else { cost::RECALL };
                coves + pins + if params.is_finite() { cost::WORLD_EDGE } else { 0 }
            }
            Part::Climate => cost::CLIMATE,
            Part::Highlands => cost::HIGHLANDS + pins,
            Part::Finish => cost::RAIN_SHADOW,
            Part::Done => 0,
        }
    }

    /// Works out the next part, for block (x, z).
    #[inline(never)]
    pub(super) fn advance(&mut self, params: &Params, globe: &Globe, x: i32, z: i32) {
        match self.next_part() {
            Part::Crust => self.add_crust(params, x, z),
            Part::Coast => self.add_coast(params, x, z),
            Part::Climate => self.add_climate(params, globe, x, z),
            Part::Highlands => self.add_highlands(params, x, z),
            Part::Finish => self.finish(params, x, z),
            Part::Done => return,
        }
        self.parts_done += 1;
    }

    fn add_crust(&mut self, params: &Params, x: i32, z: i32) {
        let (drifted_x, drifted_z) = drifted(params, x, z);
        let land = i32::from(params.land_noise.sample(drifted_x, drifted_z));
        // Shifted by the land's own noise, the borders wind at every scale.
        let shift = divided::<40>(land);
        let uplift = uplift(params, drifted_x + shift, drifted_z - shift);
        let mut inland = (land - params.coast).clamp(-40_000, 22_000);
        if inland < 0 {
            inland = inland * ABYSS / (ABYSS - inland);
        }
        let crest = scale(uplift, uplift.abs());
        if params.get(Setting::OceanShare) == WHOLE {
            // No arc rises from a world that is to be all ocean.
        } else if uplift > 0 {
            inland += scale(crest, 3_700 + divided::<7>(ISLANDS.at(params, x, z)));
        } else {
            inland += scale(crest, 9_000);
        }
        (self.inland, self.rise) = (inland.max(-ABYSS) as i16, uplift as i16);
    }

    fn add_coast(&mut self, params: &Params, x: i32, z: i32) {
        let mut inland = i32::from(self.inland);
        if params.is_finite() {
            inland = inland.min((finite::inside_blocks(params, x, z) * INLAND_A_BLOCK).max(-ABYSS));
        }
        if inland > SHALLOWS {
            inland +=
                scale(divided::<42>(COVES.at(params, x, z)), (inland - SHALLOWS).min(FULL / 2) * 2);
        }
        each_pin_near(params, x, z, |kind, pull| {
            let wanted =
                if kind == CellKind::Ocean { inland.min(-2_500) } else { inland.max(2_500) };
            inland = lerp(inland, wanted, pull);
        });
        self.inland = inland as i16;
    }

    fn add_climate(&mut self, params: &Params, globe: &Globe, x: i32, z: i32) {
        let latitude = globe.latitude(z) + divided::<19>(HEAT.at(params, x, z));
        let eighths = 8 * weight(latitude.clamp(0, WHOLE));
        let belt = (eighths / FULL) as usize;
        let belt = lerp(RAIN_BELTS[belt], RAIN_BELTS[belt + 1], eighths % FULL);
        let far_from_sea = divided::<10>(self.inland.max(0).into());
        self.temperature = (10_700 - latitude * 31 / 32) as i16;
        self.moisture = (globe.rainfall + 900 + belt + divided::<7>(RAIN.at(params, x, z))
            - far_from_sea) as i16;
    }

    fn add_highlands(&mut self, params: &Params, x: i32, z: i32) {
        let [uplift, temperature, moisture] =
            [self.rise, self.temperature, self.moisture].map(i32::from);
        let (ridges, hills) = (RIDGES.at(params, x, z) / 8, HILLS.at(params, x, z) / 8);
        // Besides the ranges on the borders, worn ones lie wherever the hills are highest.
        let range = (uplift * 5 / 4).max((hills - 1_500) / 2).clamp(0, FULL);
        let mountains = scale(scale(range, FULL / 5 + ridges), params.weight(Setting::Mountains));
        let marsh = smoothstep((moisture - 7_000) * 3);
        let hills = scale(
            240 + scale(smoothstep(hills + 1_500), 420 + divided::<6>(ridges)),
            FULL - marsh * 3 / 4,
        );
        let arid = smoothstep((3_600 - moisture).min(temperature - 3_800) * 5);
        let mesa = scale(arid, smoothstep(MESAS.at(params, x, z) + FULL / 4));
        let mesa = scale(mesa, FULL - smoothstep(range));
        let mut rise = mountains + scale(hills + scale(mesa, 850), FULL - range / 2);
        each_pin_near(params, x, z, |kind, pull| {
            let wanted = match kind {
                CellKind::Mountain => FULL,
                CellKind::Hill => FULL * 2 / 5,
                _ => FULL / 32,
            };
            rise = lerp(rise, wanted, pull);
        });
        (self.rise, self.mesa) = (rise as i16, mesa as i16);
    }

    fn finish(&mut self, params: &Params, x: i32, z: i32) {
        let (drifted_x, drifted_z) = drifted(params, x, z);
        let [near, far] =
            UPWIND.map(|[dx, dz]| uplift(params, drifted_x + dx, drifted_z + dz).max(0));
        let shadow = scale((near + far / 2).min(FULL), params.weight(Setting::Mountains));
        // Slopes wring the rain out of the air that the lee then lacks.
        self.moisture += (i32::from(self.rise) / 4 - shadow * 9 / 16) as i16;
        let high = i32::from(self.rise) - FULL / 5;
        if high > 0 {
            self.rise += scale(high, (PEAKS.at(params, x, z) / 8 - FULL * 5 / 8) * 3 / 4) as i16;
        }
    }

    /// About how far the coast is.
    pub(super) fn blocks_inland(&self) -> i32 {
        i32::from(self.inland).max(0) / INLAND_A_BLOCK
    }

    /// Adds what changes from one node to the next. `fray` lies within ±2^14, and `crags` gives
    /// the sample of that noise.
    #[inline]
    pub fn roughen(&mut self, params: &Params, fray: i32, crags: impl FnOnce() -> i16) {
        self.inland +=
            divided::<20>(scale(fray, (i32::from(self.inland) + 2_400).clamp(0, FULL / 2))) as i16;
        self.temperature += divided::<70>(fray) as i16;
        self.moisture -= divided::<30>(fray) as i16;
        if self.inland >= 0 {
            let (crags, rise) = (i32::from(crags()) / 8, i32::from(self.rise));
            // Hills roll, and only mountains break into crests.
            let crests = scale((rise - FULL / 3).max(0), FULL / 16 - divided::<6>(crags.abs()));
            let rough = scale(rise + 260, divided::<13>(crags)) + crests;
            self.rise = (rise + scale(rough, params.weight(Setting::Roughness))).max(0) as i16;
        }
    }

    /// The fine height of the ground, before any valley is cut into it.
    #[inline]
    pub fn height(&self, params: &Params) -> i32 {
        let (inland, rise, shore) = (i32::from(self.inland), i32::from(self.rise), params.shore());
        if inland < 0 {
            let depth = (-inland * 11 / 16).min(FULL);
            let floor = params.height_at(0).min(shore - BLOCK);
            // A shelf lies between the first quick fall and the slope to the deep.
            let fallen = (7 * scale(smoothstep(depth), depth) + (depth * 14).min(FULL)) / 8;
            return lerp(shore - 1, floor, fallen);
        }
        let plains = inland.min(300) / 2 + inland / 32;
        // Where highlands meet the sea, a part of their height comes at once, as a cliff.
        let cliff = (rise - 600).clamp(0, 640);
        let behind = (inland * 2).min(FULL);
        let height = plains
            + scale(cliff, (inland * 64).min(FULL))
            + scale(rise - cliff, scale(behind, 2 * FULL - behind));
        // The highest peaks are squeezed rather than cut off.
        let height = height.min(FULL * 3 / 4 + (height - FULL * 3 / 4) * 5 / 16).min(FULL);
        lerp(shore, params.top().max(shore + BLOCK), height)
    }

    /// The sum of three regions, under weights that add up to 2,048.
    #[inline]
    pub(super) fn blend(regions: [&Self; 3], weights: [i32; 3]) -> Self {
        let field = |of: fn(&Self) -> i16| {
            let term = |index: usize| i32::from(of(regions[index])) * weights[index];
            ((term(0) + term(1) + term(2)) >> 11) as i16
        };
        Self {
            inland: field(|it| it.inland),
            rise: field(|it| it.rise),
            mesa: field(|it| it.mesa),
            temperature: field(|it| it.temperature),
            moisture: field(|it| it.moisture),
            parts_done: Part::Done as u16,
        }
    }
}

/// Visits the kind of each pin that reshapes the land at a block, with its pull as a weight.
fn each_pin_near(params: &Params, x: i32, z: i32, mut visit: impl FnMut(CellKind, i32)) {
    if !params.has_pins() {
        return;
    }
    for pin in params.blueprint.pins().unnamed().iter().filter(|pin| pin.kind != CellKind::Keep) {
        if pin.x.abs_diff(x).max(pin.z.abs_diff(z)) < PIN_BLOCKS as u32 {
            let nearness = PIN_BLOCKS - length(pin.x - x, pin.z - z);
            visit(pin.kind, smoothstep(nearness * (FULL * 5 / 4 / PIN_BLOCKS)));
        }
    }
}
