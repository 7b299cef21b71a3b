//! What the methods of one search share.

pub(super) mod answer;
pub(super) mod incumbent;
pub(super) mod lane;
pub(super) mod part;
pub(super) mod run;
pub(super) mod scale;
pub(super) mod threads;
pub(super) mod work;
