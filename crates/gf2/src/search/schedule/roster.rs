//! The methods that a search chooses among. A new one needs only a line here.

use super::relaxation::Relaxation;
use crate::search::cluster::ConnectedClusters;
use crate::search::gray::{Greedy, Walk};
use crate::search::isd::{Prange, Stern};
use crate::search::join::{Join, Survey, Symmetric};
use crate::search::method::Method;
use crate::search::options::Strategy;
use crate::search::walsh::WalshHadamard;
use crate::search::zimmermann::{BrouwerZimmermann, Windows};

type Start = fn() -> Box<dyn Method>;

/// Each method, with the strategy that forces it. Of two equal estimates the earlier one wins.
const ROSTER: [(Strategy, Start); 12] = [
    (Strategy::GrayWalk, start::<Walk>),
    (Strategy::GrayWalk, start::<Greedy>),
    (Strategy::WalshHadamard, start::<WalshHadamard>),
    (Strategy::Join, start::<Join>),
    (Strategy::Join, start::<Survey>),
    (Strategy::Join, start::<Symmetric>),
    (Strategy::Join, start::<Relaxation>),
    (Strategy::BrouwerZimmermann, start::<Windows>),
    (Strategy::BrouwerZimmermann, start::<BrouwerZimmermann>),
    (Strategy::ConnectedClusters, start::<ConnectedClusters>),
    (Strategy::RandomInformationSets, start::<Prange>),
    (Strategy::Stern, start::<Stern>),
];

fn start<M: Method + Default + 'static>() -> Box<dyn Method> {
    Box::<M>::default()
}

/// The methods of a strategy, before their first step.
pub(super) fn methods(strategy: Strategy) -> impl Iterator<Item = Box<dyn Method>> {
    let belongs = move |&(of, _): &(Strategy, Start)| match strategy {
        Strategy::Auto => true,
        Strategy::Stern => of.is_heuristic(),
        _ => of == strategy,
    };
    ROSTER.into_iter().filter(belongs).map(|(_, start)| start())
}
