//! The two covering arguments, against every small set.

use fastrand::Rng;

use super::layout::{Layout, Orbits};
use super::split::Split;
use super::window::Frame;
use crate::bits::{BitMatrix, BitVec};
use crate::kernel::words::ones_of;
use crate::search::Search;
use crate::search::problem::{Forest, Span};
use crate::search::runtime::{Goal, Run};

#[test]
fn every_set_is_in_a_split() {
    for size in 1..=13 {
        let frame = Frame { size, key_bits: 0, screen_bits: 0, row_work: 0.0 };
        let splits = Vec::from_iter((0..=size).map(|it| Vec::from_iter(Split::all(frame, it))));
        for set in (0..1 << size).map(|set| Vec::from_iter(ones_of(set))) {
            let holds = |split: &Split| {
                [[0, 1], [1, 0]].iter().any(|order| {
                    let [first, second] = order.map(|side| &split.sides[side]);
                    let (before, after) = set.split_at(first.size);
                    after.len() == second.size
                        && before.iter().all(|at| first.range.contains(at))
                        && after.iter().all(|at| second.range.contains(at))
                })
            };
            assert!(splits[set.len()].iter().any(holds), "{set:?} of {size}");
        }
    }
}

#[test]
fn some_image_of_every_light_set_is_seen_in_a_window() {
    let (options, mut windowed) = (Search::new(), 0);
    let run = Run::start(&options, Goal::Distance, [], 0.0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (len, mut forest) = (10, Forest::new(10));
        let mut images = Vec::from_iter(0..len);
        rng.shuffle(&mut images[..[0, 6, len][seed as usize % 3]]);
        images.iter().enumerate().for_each(|(at, &image)| forest.join(at, image));
        let orbits = Orbits::new(forest, &run).unwrap();
        let span = Span { offset: BitVec::zeros(len), rows: BitMatrix::zeros(rng.usize(..4), len) };
        let weight = rng.usize(1..=6);
        for layout in Layout::all(&span, weight, Some(&orbits)).filter(|it| it.has_windows()) {
            windowed += 1;
            let windows = (0..layout.count).map(|it| layout.positions(it, Some(&orbits)).unwrap());
            let windows: Vec<u64> = windows.map(|it| it.iter().map(|at| 1 << at).sum()).collect();
            let is_seen = |set: u64| {
                let mut ones = windows.iter().map(|window| (window & set).count_ones() as usize);
                (0..layout.count).any(|it| ones.next().unwrap() < layout.levels_of(it))
            };
            for set in (0..1_u64 << len).filter(|set| set.count_ones() as usize <= weight) {
                let next = |&it: &u64| Some(ones_of(it).map(|at| 1 << images[at]).sum());
                let mut orbit =
                    std::iter::successors(Some(set), |it| next(it).filter(|&it| it != set));
                assert!(orbit.any(is_seen), "seed {seed}");
            }
        }
    }
    assert!(windowed > 500, "only {windowed} had windows");
}
