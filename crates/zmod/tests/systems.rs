//! Random systems, held to a search of every vector.

use std::time::Duration;

use zmod::gf2::{MemoryLimit, Proof, Search, Stop};
use zmod::{Equations, Solution, System};

fn factored(modulus: u8, rows: &[Vec<u8>], ncols: usize) -> System {
    let mut equations = Equations::new(modulus, ncols, MemoryLimit::UNLIMITED);
    rows.iter().for_each(|row| equations.push(row.iter().copied().enumerate()).unwrap());
    equations.factor().unwrap()
}

fn dot(modulus: u8, a: &[u8], b: impl IntoIterator<Item = u8>) -> u8 {
    let sum: u32 = a.iter().zip(b).map(|(&a, b)| u32::from(a) * u32::from(b)).sum();
    (sum % u32::from(modulus)) as u8
}

fn product(modulus: u8, rows: &[Vec<u8>], x: &[u8]) -> Vec<u8> {
    rows.iter().map(|row| dot(modulus, x, row.iter().copied())).collect()
}

fn check_answer(modulus: u8, rows: &[Vec<u8>], sides: &[u8], solution: &Solution) {
    match solution {
        Solution::Found(x) => assert_eq!(product(modulus, rows, x), sides),
        Solution::Witness(weights) => {
            let weighed = |col| dot(modulus, weights, rows.iter().map(|row| row[col]));
            assert!((0..rows[0].len()).all(|col| weighed(col) == 0));
            assert_ne!(dot(modulus, weights, sides.iter().copied()), 0);
        }
    }
}

#[test]
fn small_systems_agree_with_a_search_of_every_vector() {
    let mut rng = fastrand::Rng::with_seed(1);
    for modulus in [2, 3, 4, 5, 6, 8, 9, 12, 16, 27, 30, 36, 127, 128].repeat(60) {
        let m = u32::from(modulus);
        let (nrows, ncols) = (rng.u32(0..6), rng.u32(0..=20_000_u32.ilog(m).min(7)));
        let mut entry = || rng.u8(..modulus) * u8::from(rng.bool());
        let rows: Vec<Vec<_>> = (0..nrows).map(|_| (0..ncols).map(|_| entry()).collect()).collect();
        let vector = |n: u32| Vec::from_iter((0..ncols).map(|i| (n / m.pow(i) % m) as u8));
        let sides = match rng.bool() {
            true => product(modulus, &rows, &vector(rng.u32(..))),
            false => (0..nrows).map(|_| rng.u8(..modulus)).collect(),
        };
        let all = (0..m.pow(ncols)).map(vector).filter(|x| product(modulus, &rows, x) == sides);
        let all: Vec<_> = all.map(|x| (x.iter().map(|&it| u64::from(it)).sum(), x)).collect();

        let system = factored(modulus, &rows, ncols as usize);
        let solution = system.solve(&sides);
        check_answer(modulus, &rows, &sides, &solution);
        let Solution::Found(any) = solution else { continue };
        let best = system.lightest(any, 0, &Search::new());
        assert_eq!(best.proof(), Proof::Canonical);
        assert_eq!(Some(&(best.weight(), best.into_value())), all.iter().min());
        assert_eq!(system.solution_count(), all.len().to_string());
        let images = u64::from(m.pow(ncols)) / all.len() as u64;
        assert_eq!(system.solvable_one_in(), (u64::from(m).pow(nrows) / images).to_string());
    }
}

#[test]
fn wide_cores_give_solutions_witnesses_and_null_vectors() {
    let mut rng = fastrand::Rng::with_seed(2);
    for modulus in [3, 8, 36, 128] {
        for (nrows, ncols) in [(90, 70), (70, 90), (80, 80)] {
            let mut vector = |len| Vec::from_iter((0..len).map(|_| rng.u8(..modulus)));
            let rows: Vec<_> = (0..nrows).map(|_| vector(ncols)).collect();
            let system = factored(modulus, &rows, ncols);
            for sides in [product(modulus, &rows, &vector(ncols)), vector(nrows)] {
                check_answer(modulus, &rows, &sides, &system.solve(&sides));
            }
            assert!(
                system.null_space().all(|(x, _)| product(modulus, &rows, &x) == vec![0; nrows])
            );
        }
    }
}

#[test]
fn a_search_past_its_limits_keeps_a_solution_and_a_bound() {
    let rows = [vec![1; 60]];
    let hurried = Search::new().time_limit(Duration::from_millis(20));
    let cramped = Search::new().memory_limit(MemoryLimit::bytes(100));
    for (search, stop) in [(hurried, Stop::Deadline), (cramped, Stop::Memory)] {
        let best = factored(7, &rows, 60).lightest(vec![1; 60], 2, &search);
        assert_eq!((best.stop(), best.lower_bound()), (Some(stop), 2));
        assert_eq!(product(7, &rows, best.value()), [4]);
    }
    assert!(Equations::new(3, 1 << 20, MemoryLimit::bytes(1 << 20)).factor().is_err());
}
