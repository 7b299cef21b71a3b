//! Runs first in the emulator. The tests try whichever back ends they find, so without this they
//! would pass on a guest that lacks the one that is named as its argument.

fn main() {
    let backend = gf2::Backend::current();
    println!("The guest's best back end is {backend}.");
    std::process::exit(i32::from(std::env::args().nth(1).is_none_or(|name| name != backend.name())));
}
