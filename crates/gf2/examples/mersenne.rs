//! Recovers a Mersenne Twister from the top bit of each output, and predicts the next outputs.
//!
//! MT19937 only shifts, masks and adds bits, so the same code runs on integers and on unknown words.

use std::ops::{BitAnd, BitXor, Mul, Shl, Shr};

use gf2::MemoryLimit;
use gf2::symbolic::Equations;

/// The outputs of MT19937 from this state on.
fn twister<W>(mut state: [W; 624]) -> impl Iterator<Item = W>
where
    W: Clone + BitXor<Output = W> + BitAnd<u64, Output = W> + Mul<u64, Output = W>,
    W: Shl<usize, Output = W> + Shr<usize, Output = W>,
{
    (0..624).cycle().map(move |index| {
        let at = |ahead: usize| state[(index + ahead) % 624].clone();
        let y = (at(0) & 0x8000_0000) ^ (at(1) & 0x7fff_ffff);
        let y = at(397) ^ (y.clone() >> 1) ^ ((y & 1) * 0x9908_b0df);
        state[index] = y.clone();
        let y = y.clone() ^ (y >> 11);
        let y = y.clone() ^ ((y << 7) & 0x9d2c_5680);
        let y = y.clone() ^ ((y << 15) & 0xefc6_0000);
        y.clone() ^ (y >> 18)
    })
}

fn main() -> Result<(), gf2::Error> {
    let secret = std::array::from_fn(|index| (index as u64 + 1).pow(5) * 69_069 % (1 << 32));
    let mut system = Equations::new();
    let unknown = std::array::from_fn(|_| system.word(32));
    let mut outputs = twister(unknown).zip(twister(secret));
    for (word, output) in outputs.by_ref().take(20_000) {
        system.require(&(word >> 31), output >> 31)?;
    }
    let solution = system.solve(MemoryLimit::UNLIMITED)?;
    println!("{} bits of the state never reach an output", solution.nullity());
    for (word, output) in outputs.take(5) {
        let predicted = solution.get(&word).expect("the equations determine it").as_words()[0];
        println!("predicted {predicted}, actual {output}");
        assert_eq!(predicted, output);
    }
    Ok(())
}
