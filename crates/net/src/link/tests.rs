use super::*;
use crate::memory::Memory;
use bytemuck::Zeroable;
use fastrand::Rng;

#[test]
fn packets_have_the_documented_bytes() {
    let terms = Link::CABLE.terms();
    let segment = packet::Segment { number: 9, messages: b"hi", copies: b"\xff\x01o" };
    assert!(segment.all().eq([(9, &b"hi"[..]), (8, b"o")]));
    let cases: [(Packet<'_>, &[u8]); 6] = [
        (Packet::Hello { nonce: 7, terms }, b"\x01TN\x01\x07\0\0\0\x60\x08\xd0\x0f"),
        (Packet::OtherVersion(2), b"\x02TN\x02"),
        (
            Packet::Accept { nonce: 7, session: 0x102, terms },
            b"\x03\x07\0\0\0\x02\x01\0\0\x60\x08\xd0\x0f",
        ),
        (Packet::Reset { ack: 0x102 }, b"\x04\x02\x01"),
        (Packet::Session { ack: 0x102, held: 0, segment: None }, b"\x08\x02\x01"),
        (
            Packet::Session { ack: 1, held: 6, segment: Some(segment) },
            b"\x0f\x01\0\x06\x03\xff\x01o\x09\0hi",
        ),
    ];
    for (packet, bytes) in cases {
        let mut out = [0; 32];
        let len = packet.write(&mut out);
        assert_eq!((&out[..len], Packet::read(bytes)), (bytes, Some(packet)));
        let hex = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))).join(" ");
        assert!(include_str!("../../../../docs/wire-format.md").contains(&format!("`{hex}`")));
    }
    assert_eq!(Packet::read(b"\x01TN\x09anything"), Some(Packet::StrangeHello));
}

/// Both sides count to the other, past the wrap of the segments' numbers.
#[test]
fn messages_arrive_once_and_in_order_within_the_rate() {
    for (seed, link) in (0..8).zip([Link::CABLE, Link::INTERNET].into_iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let words = Slots::words(&link, 2);
        let mut memory = vec![0; words];
        let mut slots = Slots::new(&mut Memory::new(&mut memory, words).unwrap(), &link, 2);
        let mut states = [StreamState::zeroed(); 2];
        (0..2).for_each(|side| states[side].begin(link.terms(), 0xffe0_ff00, side == 0));
        let (mut written, mut read, mut sent) = ([0u32; 2], [0; 2], [0; 2]);
        let mut flying: Vec<(u32, usize, Vec<u8>)> = Vec::new();
        for now in (0..90_000).step_by(16) {
            for side in 0..2 {
                states[side].pass(16);
                let mut stream = slots.stream(side, &mut states[side]);
                for (_, _, bytes) in
                    flying.extract_if(.., |(due, to, _)| *due <= now && *to == side)
                {
                    let Some(Packet::Session { ack, held, segment }) = Packet::read(&bytes) else {
                        panic!("{bytes:?}")
                    };
                    stream.receive(ack, held, segment);
                }
                while let Ok((number, rest)) = postcard::take_from_bytes::<u32>(stream.unread()) {
                    assert_eq!(number, read[side]);
                    read[side] += 1;
                    stream.advance(stream.unread().len() - rest.len());
                }
                for _ in 0..if now < 60_000 { rng.u32(..40) } else { 0 } {
                    written[side] += u32::from(stream.write(&written[side]).is_some());
                }
                let mut out = [0; 1400];
                while let len @ 1.. = stream.send(&mut out) {
                    assert!(len <= link.packet_bytes.into());
                    sent[side] += len as u32;
                    for _ in 0..[0, 1, 1, 1, 2][rng.usize(..5)] {
                        flying.push((now + rng.u32(200..400), 1 - side, out[..len].to_vec()));
                    }
                }
                assert!(sent[side] <= link.bytes_per_second / 100 * (now / 10 + 25));
            }
        }
        assert_eq!(read, [written[1], written[0]]);
        assert!(read[0] > 3000 && states.iter().all(StreamState::is_drained), "{read:?}");
    }
}
