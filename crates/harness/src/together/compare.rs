//! Compares a client's view with the host's.

use super::machines::{Guest, Server};
use std::collections::BTreeMap;
use terrella::item::ItemStack;
use terrella::life::Body;
use terrella::{Block, BlockId, ChunkPos, ChunkView, LocalColumn, Palette};

/// Where a chunk differs between two worlds. They are compared by name, since their ids may differ.
fn first_difference(
    sides: [(&Palette<'_>, ChunkView<'_>); 2],
    has_same_ids: bool,
) -> Option<String> {
    let height = sides[0].0.height().blocks().max(sides[1].0.height().blocks());
    let edited = |view: &ChunkView<'_>| view.edits().next().is_some();
    if !sides.iter().any(|(_, view)| edited(view)) {
        return None;
    }
    let data = sides.map(|(_, view)| {
        Vec::from_iter((0..4).map(|id| {
            let mut bytes = vec![0; 512];
            (view.data(id, &mut bytes), bytes)
        }))
    });
    if data[0] != data[1] {
        return Some("the game's data".into());
    }
    let mut columns = [(); 2].map(|()| vec![Block::AIR; height]);
    for at in LocalColumn::all() {
        sides.iter().zip(&mut columns).for_each(|((_, view), blocks)| view.fill_column(at, blocks));
        for (y, (&theirs, &own)) in columns[0].iter().zip(&columns[1]).enumerate() {
            let (pos, blocks) = (at.at(y as u8), [theirs, own]);
            // The kinds of terrain that make up most of a chunk hold nothing.
            if blocks[0] == blocks[1] && has_same_ids && blocks[0].id().index() < 10 {
                continue;
            }
            let shown = [0, 1].map(|side| {
                let (palette, view) = sides[side];
                let named = |stack: ItemStack| {
                    (stack.item().and_then(|it| palette.item_name(it)), stack.count(), stack.wear())
                };
                let state = blocks[side].with_id(BlockId::AIR);
                (
                    palette.block_def(blocks[side].id()).name,
                    state,
                    view.chest(pos).map(|slots| slots.map(named)),
                    view.sign(pos),
                )
            });
            if shown[0] != shown[1] {
                return Some(format!(
                    "{pos:?}: the host has {:?}, and the client {:?}",
                    shown[0], shown[1]
                ));
            }
        }
    }
    None
}

/// How a client's view differs from the host's: in its chunks, its survivor, the items that lie about, and
/// the other players.
pub fn differences(server: &Server<'_>, guest: &Guest<'_>) -> Vec<String> {
    let (client, seat) = (&guest.client, guest.seat.unwrap_or_default());
    let (Some(world), Some(survivor), true) =
        (&guest.world, server.host.survivor(seat), guest.is_ready())
    else {
        return vec![format!("it is {:?}, and not ready: {:?}", client.state(), client.traffic())];
    };
    let (mut found, hosts) = (Vec::new(), server.world.dimension(survivor.dimension()).unwrap());
    let (radius, centre) = (i32::from(world.radius()), world.centre());
    let square = (-radius..=radius)
        .flat_map(|dz| (-radius..=radius).flat_map(move |dx| centre.offset(dx, dz)));
    let has_same_ids = world.blueprint() == server.world.blueprint();
    for chunk in square.filter(|&chunk| client.is_known(chunk)) {
        let Some((theirs, own)) = hosts.chunk(chunk).zip(world.chunk(chunk)) else { continue };
        let difference = first_difference(
            [(server.world.palette(), theirs), (world.palette(), own)],
            has_same_ids,
        );
        found.extend(difference.map(|difference| format!("chunk {chunk}, {difference}")));
    }
    let mut compare = |what: &str, [theirs, own]: [String; 2]| {
        found.extend(
            (theirs != own).then(|| format!("{what}: the host has {theirs}, and the client {own}")),
        );
    };
    let name = |palette: &Palette<'_>, stack: ItemStack| {
        format!(
            "{} {}",
            stack.count(),
            stack.item().and_then(|item| palette.item_name(item)).unwrap_or("")
        )
    };
    compare(
        "the survivor",
        [(server.world.palette(), survivor), (world.palette(), client.survivor())].map(
            |(palette, it)| {
                let bag = Vec::from_iter(
                    it.slots().iter().map(|&stack| (name(palette, stack), stack.wear())),
                );
                format!("{:?}", (it.dimension(), it.feet(), it.vitals.health, it.vitals.food, bag))
            },
        ),
    );
    // The host's square may lag a chunk behind the player.
    let is_near = |chunk: ChunkPos| chunk == survivor.block().chunk();
    let entities: [Vec<_>; 2] =
        [server.life.entities(&server.world).collect(), client.entities(world).collect()];
    compare(
        "the items that lie about",
        [(server.world.palette(), &entities[0]), (world.palette(), &entities[1])].map(
            |(palette, all)| {
                let near = all
                    .iter()
                    .filter(|it| it.dimension == survivor.dimension() && is_near(it.to.chunk()));
                let items = near.filter_map(|it| {
                    if let Body::Item(stack) = it.body {
                        Some((it.id, it.to, name(palette, stack)))
                    } else {
                        None
                    }
                });
                format!("{:?}", BTreeMap::from_iter(items.map(|item| (item.0, item))))
            },
        ),
    );
    let players: [Vec<_>; 2] =
        [server.host.players().filter(|it| it.id != seat).collect(), client.players().collect()];
    compare(
        "the players",
        players.map(|all| {
            let near = all.iter().filter(|it| {
                it.dimension == survivor.dimension()
                    && it.pose.feet.column().is_ok_and(|at| is_near(at.chunk()))
            });
            let shown = near.map(|it| {
                (
                    it.id,
                    (
                        it.name,
                        it.pose.feet.units().map(|units| units >> 11),
                        it.pose.yaw,
                        it.held.count(),
                    ),
                )
            });
            format!("{:?}", BTreeMap::from_iter(shown))
        }),
    );
    found
}
