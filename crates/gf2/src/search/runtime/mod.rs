//! What the methods of one search share.

mod answer;
mod incumbent;
mod lane;
mod portion;
mod run;
mod scale;
mod selection;
mod threads;
mod work;

pub(crate) use answer::{Answer, Goal};
pub(crate) use incumbent::Incumbent;
pub(crate) use lane::{Lane, zip};
pub(crate) use portion::Portion;
pub(crate) use run::{Meter, Run, filled, no_room, room_for};
pub(crate) use scale::{Scale, Weight};
pub(crate) use selection::{PACK, Selection};
pub(crate) use threads::Workload;
pub(crate) use work::{
    EFFORT_GROWTH, MOST_ENUMERATED, PATIENCE, TASK, WORD, Work, binomial, pass, span_size,
};
