//! Costs that are real numbers, as the whole ones that a search adds up exactly.

use crate::bits::BitVec;

/// A power of ten past this is no finite double.
const MOST_DECIMALS: i32 = 300;
/// A decimal that is written out comes this close to a whole number of units, relative to its size.
const EXACT: f64 = 4.0 * f64::EPSILON;
/// Rounding may change a cost by this share of it, or by the amount after it.
const COARSEST: [f64; 2] = [1e-3, 1e-6];

/// Costs such as log-likelihood ratios, for [`Code::decode_real`](crate::Code::decode_real).
///
/// Each is rounded to a multiple of one power of ten: the greatest up to 1 that rounds none, or else the
/// least of which the largest cost is under 2³² times. That keeps nine digits of it or more, and a proof is
/// exact for the rounded costs.
///
/// ```
/// use gf2::{BitMatrix, BitVec, Code, MemoryLimit, RealCosts, Search};
///
/// let code = Code::new("11".parse::<BitMatrix>()?, MemoryLimit::UNLIMITED)?;
/// let costs = RealCosts::new(&[-2.0, 1.5]).unwrap();
/// let best = code.decode_real(&BitVec::zeros(1), &costs, &Search::new())?;
/// assert_eq!((best.value().to_string(), costs.unit().value(best.cost())), ("11".into(), -0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RealCosts {
    sizes: Vec<u32>,
    pub(super) negative: BitVec,
    unit: CostUnit,
}

/// What the whole numbers of a search stand for under [`RealCosts`]. By default, themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CostUnit {
    decimals: i32,
    /// The sum of the sizes of the negative costs, which a count of zero stands for.
    rebate: u64,
}

impl RealCosts {
    /// The greatest size of a cost.
    pub const LARGEST: f64 = u32::MAX as f64;

    /// `None` if a cost is not a number, or is past [`LARGEST`](Self::LARGEST) in size. Also if the largest is so
    /// great that rounding would change another by more than both a thousandth of it and 10⁻⁶.
    pub fn new(costs: &[f64]) -> Option<Self> {
        if !costs.iter().all(|cost| cost.abs() <= Self::LARGEST) {
            return None;
        }
        let largest = costs.iter().fold(0.0, |most, cost| cost.abs().max(most));
        let is_last = |&decimals: &i32| {
            let scale = 10_f64.powi(decimals);
            let is_whole = |units: f64| (units - units.round()).abs() <= EXACT * units.abs();
            10.0 * scale * largest > Self::LARGEST || costs.iter().all(|it| is_whole(it * scale))
        };
        let decimals = (0..MOST_DECIMALS).find(is_last).unwrap_or(MOST_DECIMALS);
        let scale = 10_f64.powi(decimals);
        let sizes = Vec::from_iter(costs.iter().map(|cost| (cost.abs() * scale).round() as u32));
        let is_lost = |(cost, &size): (&f64, &u32)| {
            (cost.abs() - f64::from(size) / scale).abs() > COARSEST[1].max(COARSEST[0] * cost.abs())
        };
        if costs.iter().zip(&sizes).any(is_lost) {
            return None;
        }
        let negative = BitVec::from_fn(costs.len(), |at| costs[at] < 0.0 && sizes[at] > 0);
        let rebate = negative.iter_ones().map(|at| u64::from(sizes[at])).sum();
        Some(Self { sizes, negative, unit: CostUnit { decimals, rebate } })
    }

    /// The size of each cost, in units. If none is negative, these are [`Search::costs`](crate::Search::costs).
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// A one for each cost below zero.
    pub fn negative(&self) -> &BitVec {
        &self.negative
    }

    /// How to read a result's cost and bound.
    pub fn unit(&self) -> CostUnit {
        self.unit
    }
}

impl CostUnit {
    /// The real cost that a search counts as `units`.
    pub fn value(self, units: u64) -> f64 {
        (i128::from(units) - i128::from(self.rebate)) as f64 / 10_f64.powi(self.decimals)
    }

    /// The most units that stand for no more than `value`, for [`Search::enough`](crate::Search::enough).
    /// `None` if nothing can cost so little.
    pub fn at_most(self, value: f64) -> Option<u64> {
        let scaled = value * 10_f64.powi(self.decimals);
        let units = (scaled + (EXACT * scaled.abs()).min(0.25)).floor() + self.rebate as f64;
        (units >= 0.0).then_some(units as u64)
    }
}
