//! The judge formats. An input's first line names the problem.

use std::time::Duration;

use flipsolve_io::judge::Problem;
use gf2::Search;
use puzzles::Method;

use crate::MEMORY;
use crate::readers::checked;

/// Every problem ends in an answer or in a message that can be shown. Its two methods agree.
pub fn judge(data: &[u8]) {
    let mut parts = data.splitn(2, |&byte| byte == b'\n');
    let (Some(name), Some(text)) = (parts.next(), parts.next()) else { return };
    let Some(problem) = Problem::named(&String::from_utf8_lossy(name)) else { return };
    let Ok(instance) = checked(text, crate::Pipe::whole(text), |input| problem.read(input)) else {
        return;
    };
    let search = Search::new().memory_limit(MEMORY).time_limit(Duration::from_millis(2));
    let solve = |method| instance.clone().solve(method, &search).ok();
    let classic = problem.has_enumeration().then(|| solve(Method::Enumeration)).flatten();
    if let (Some(linear), Some(classic)) = (solve(Method::Elimination), classic) {
        assert!(linear.agrees_with(&classic), "{linear} against {classic}");
    }
}
