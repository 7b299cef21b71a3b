//! Symbolic words against the same programs on integers, for every value of the unknowns.

use fastrand::Rng;
use gf2::symbolic::{Equations, Word};
use gf2::{Basis, BitVec, Error, MemoryLimit};

const WIDTH: usize = 5;
const MASK: u64 = (1 << WIDTH) - 1;

fn integer(bits: BitVec) -> u64 {
    bits.iter_ones().map(|bit| 1 << bit).sum()
}

/// A word, and its value for each value of the two unknown words.
type Tabled = (Word, Vec<u64>);

fn random_step(rng: &mut Rng, known: &[Tabled]) -> Tabled {
    let [(a, these), (b, those)] = [(); 2].map(|()| &known[rng.usize(..known.len())]);
    let (count, constant) = (rng.usize(..2 * WIDTH), rng.u64(..=MASK));
    let rotated = |x: u64, left: usize| x << left | x >> (WIDTH - left);
    let (word, step): (Word, &dyn Fn(u64, u64) -> u64) = match rng.u8(..12) {
        0 => (a & constant, &|x, _| x & constant),
        1 => (a | constant, &|x, _| x | constant),
        2 => (a ^ constant, &|x, _| x ^ constant),
        3 => ((a << count) & MASK, &|x, _| x << count),
        4 => (a >> count, &|x, _| x >> count),
        5 => (a.rotate_left(count), &|x, _| rotated(x, count % WIDTH)),
        6 => (a.rotate_right(count), &|x, _| rotated(x, WIDTH - count % WIDTH)),
        7 => ((a & 1) * constant, &|x, _| (x & 1) * constant),
        8 => (!a, &|x, _| !x),
        9 => ((a & constant) | (b & (MASK ^ constant)), &|x, y| x & constant | y & !constant),
        _ => (a ^ b, &|x, y| x ^ y),
    };
    (word, these.iter().zip(those).map(|(&x, &y)| step(x, y) & MASK).collect())
}

#[test]
fn a_word_has_a_value_exactly_if_all_solutions_agree() {
    let (mut determined, mut free, mut contradicted) = (0, 0, 0);
    for seed in 0..600 {
        let (rng, mut system) = (&mut Rng::with_seed(seed), Equations::new());
        // Unknowns that nothing uses push the null vectors past one word, and the rows past one strip.
        let spare = [0, 0, 70, 600][rng.usize(..4)];
        let _ = system.word(spare);
        let table = |shift| (0..1 << (2 * WIDTH)).map(|both: u64| both >> shift & MASK).collect();
        let mut known = Vec::from([0, WIDTH].map(|shift| (system.word(WIDTH), table(shift))));
        (0..20).for_each(|_| known.push(random_step(rng, &known)));

        let (secret, mut fitting) =
            (rng.usize(..1 << (2 * WIDTH)), Vec::from_iter(0..1 << (2 * WIDTH)));
        let mut required = Vec::new();
        for _ in 0..rng.usize(..5) {
            let (word, values) = &known[rng.usize(..known.len())];
            let value = values[secret] ^ u64::from(rng.u8(..6) == 0);
            system.require(word, value).unwrap();
            required.push((values.clone(), value));
            fitting.retain(|&both| values[both] == value);
        }
        let solution = match system.solve(MemoryLimit::UNLIMITED) {
            Err(Error::NoSolution { witness, .. }) if fitting.is_empty() => {
                let is_broken = |both: usize| {
                    witness.iter_ones().any(|call| required[call].0[both] != required[call].1)
                };
                assert!((0..1 << (2 * WIDTH)).all(is_broken), "seed {seed}");
                contradicted += 1;
                continue;
            }
            solution => solution.unwrap(),
        };
        assert_eq!(1 << (solution.nullity() - spare), fitting.len(), "seed {seed}");
        let both = |a: BitVec, b: BitVec| (integer(a) | integer(b) << WIDTH) as usize;
        let any = both(solution.any(&known[0].0), solution.any(&known[1].0));
        assert!(fitting.contains(&any), "seed {seed}");
        (0..5).for_each(|_| known.push(random_step(rng, &known)));
        for (word, values) in &known {
            let is_fixed = fitting.iter().all(|&both| values[both] == values[any]);
            assert_eq!(
                solution.get(word).map(integer),
                is_fixed.then_some(values[any]),
                "seed {seed}"
            );
            assert_eq!(integer(solution.any(word)), values[any], "seed {seed}");
            *(if is_fixed { &mut determined } else { &mut free }) += 1;
        }
        if spare == 0 {
            let each = solution
                .iter()
                .map(|it| both(it.get(&known[0].0).unwrap(), it.get(&known[1].0).unwrap()));
            let mut all: Vec<_> = each.collect();
            all.sort_unstable();
            assert_eq!(all, fitting, "seed {seed}");
        }
        let late = system.word(1);
        assert_eq!(solution.get(&late), None);
        assert_eq!(solution.get(&(&late ^ 1 ^ &late)).map(integer), Some(1));
    }
    assert!(determined.min(free) > 1000 && contradicted > 10, "{determined} {free} {contradicted}");
}

#[test]
fn a_narrow_word_is_widened_before_its_shift() {
    let mut system = Equations::new();
    let (byte, wide) = (system.word(8), system.word(16));
    system.require(&byte, 0xab).unwrap();
    system.require(&wide, 0x00cd).unwrap();
    let solution = system.solve(MemoryLimit::UNLIMITED).unwrap();
    let value = |word: Word| integer(solution.get(&word).unwrap());
    assert_eq!(value(&wide ^ &byte << 8), 0xabcd);
    assert_eq!(value(&byte << 4 & 0xfff), 0xab0);
    assert_eq!(value(&byte << 8 | &byte), 0xabab);
    assert_eq!(
        [value(!&byte & 0xffff), value(((&byte & 1) * !Word::from(0)) & 0xf00)],
        [0xff54, 0xf00]
    );
    let cut = &byte ^ &byte << 4;
    assert!(!cut.goes_with(&wide) && cut.goes_with(&byte) && (&cut & 0xff).goes_with(&wide));
    assert_eq!([value(&byte << 4), value(&byte << 4 >> 4)], [0xb0, 0x0b]);
}

#[test]
fn what_is_not_linear_or_does_not_fit_is_refused() {
    let mut system = Equations::new();
    let (a, b) = (system.word(8), system.word(8));
    assert!(a.checked_and(&b).is_none() && a.checked_or(&b).is_none());
    assert!(a.checked_mul(&3.into()).is_none() && (&a & 1).checked_mul(&b).is_none());
    assert!(matches!(system.require(&a, 256), Err(Error::ShapeMismatch { .. })));
    assert!(!a.goes_with(&Equations::new().word(8)) && !Equations::new().owns(&a));
    let wide = system.word(10_000);
    system.require(&wide, 1).unwrap();
    assert!(matches!(system.solve(MemoryLimit::bytes(1 << 20)), Err(Error::OutOfMemory { .. })));
}

#[test]
fn a_basis_counts_through_its_sums_as_integers() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let len = [1, 7, 64, 65, 128][rng.usize(..5)];
        let vector = |value: u128| BitVec::from_fn(len, |bit| value >> bit & 1 == 1);
        let (mut basis, mut sums) = (Basis::new(len), vec![0]);
        for _ in 0..rng.usize(..6) {
            let value = (rng.u128(..) & rng.u128(..)) >> (128 - len);
            basis.insert(&vector(value), false).unwrap();
            sums.extend(Vec::from_iter(sums.iter().map(|sum| sum ^ value)));
            sums.sort_unstable();
            sums.dedup();
            assert_eq!(basis.max(), vector(sums[sums.len() - 1]), "seed {seed}");
        }
        for index in 0..=sums.len() {
            let nth = basis.nth(&BitVec::from_fn(9, |bit| index >> bit & 1 == 1));
            assert_eq!(nth, sums.get(index).map(|&sum| vector(sum)), "seed {seed}");
        }
    }
}
