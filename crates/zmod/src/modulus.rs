//! Arithmetic on residues, in forms that the compiler vectorises.

/// From 2 to 128, so that the sum of two residues fits a byte.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modulus {
    pub(crate) value: u8,
    /// 2¹⁶ over the value, for Barrett's reduction.
    reciprocal: u16,
}

impl Modulus {
    pub(crate) fn new(value: u8) -> Self {
        assert!((2..=128).contains(&value), "a modulus is from 2 to 128, not {value}");
        Self { value, reciprocal: ((1 << 16) / u32::from(value)) as u16 }
    }

    #[inline]
    pub(crate) fn reduce(self, number: u16) -> u8 {
        let quotient = ((u32::from(number) * u32::from(self.reciprocal)) >> 16) as u16;
        self.reduce_once((number - quotient * u16::from(self.value)) as u8)
    }

    /// For a number below twice the modulus.
    #[inline]
    pub(crate) fn reduce_once(self, number: u8) -> u8 {
        number.min(number.wrapping_sub(self.value))
    }

    /// `sum + a·b`.
    #[inline]
    pub(crate) fn add_product(self, sum: u8, a: u8, b: u8) -> u8 {
        self.reduce(u16::from(sum) + u16::from(a) * u16::from(b))
    }

    pub(crate) fn mul(self, a: u8, b: u8) -> u8 {
        self.add_product(0, a, b)
    }

    pub(crate) fn neg(self, a: u8) -> u8 {
        self.reduce_once(self.value - a)
    }

    pub(crate) fn inverse(self, a: u8) -> Option<u8> {
        (1..self.value).find(|&b| self.mul(a, b) == 1)
    }

    /// How many products can be added to a residue within 16 bits.
    pub(crate) fn products_per_sum(self) -> usize {
        let largest = usize::from(self.value - 1);
        (usize::from(u16::MAX) - largest) / (largest * largest)
    }

    pub(crate) fn add_multiple(self, target: &mut [u8], factor: u8, source: &[u8]) {
        for (sum, &entry) in target.iter_mut().zip(source) {
            *sum = self.add_product(*sum, factor, entry);
        }
    }

    pub(crate) fn dot(self, a: &[u8], b: &[u8]) -> u8 {
        let sum: u64 = a.iter().zip(b).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum();
        (sum % u64::from(self.value)) as u8
    }

    /// Each prime factor, with the highest power of it that divides the modulus.
    pub(crate) fn prime_powers(self) -> Vec<(u8, Self)> {
        let (mut rest, mut powers) = (self.value, Vec::new());
        for prime in 2..=self.value {
            let mut power = 1;
            while rest.is_multiple_of(prime) {
                (rest, power) = (rest / prime, power * prime);
            }
            powers.extend((power > 1).then(|| (prime, Self::new(power))));
        }
        powers
    }
}

/// A product in decimal, however long.
pub(crate) fn decimal_product(factors: impl Iterator<Item = u8>) -> String {
    const BASE: u64 = 10_u64.pow(16);
    let mut limbs = vec![1];
    for factor in factors {
        let mut carry = 0;
        for limb in &mut limbs {
            let product = *limb * u64::from(factor) + carry;
            (*limb, carry) = (product % BASE, product / BASE);
        }
        limbs.extend((carry > 0).then_some(carry));
    }
    let padded: String = limbs.iter().rev().map(|limb| format!("{limb:016}")).collect();
    padded.trim_start_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reduction_is_the_remainder() {
        for value in 2..=128 {
            let modulus = Modulus::new(value);
            assert!((0..=u16::MAX).all(|n| u16::from(modulus.reduce(n)) == n % u16::from(value)));
        }
    }

    #[test]
    fn long_products_keep_their_zeros() {
        assert_eq!(decimal_product([].into_iter()), "1");
        assert_eq!(decimal_product([3; 80].into_iter()), 3_u128.pow(80).to_string());
        assert_eq!(decimal_product([10; 33].into_iter()), 10_u128.pow(33).to_string());
    }
}
