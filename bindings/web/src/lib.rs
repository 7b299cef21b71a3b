//! What the page asks of the libraries, as functions on plain JavaScript values.
//!
//! `page/model.ts` has the types of those values. Each function throws a `Failure`.

mod answer;
mod failure;
mod game;
mod judge;
mod level;
mod link;
mod paste;
mod search;

use std::time::Duration;

use flipsolve_io::judge::Problem;
use serde::Serialize;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

use crate::answer::Answer;
use crate::failure::Result;
use crate::game::Game;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str =
    "import type { Answer, Game, Pasted, Problem, Shared } from '../page/model.ts';";

fn export(value: &impl Serialize) -> Result<JsValue> {
    Ok(to_value(value)?)
}

/// The game on a dark board of another size, without holes.
#[wasm_bindgen(unchecked_return_type = "Game")]
pub fn resize(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: JsValue,
    rows: f64,
    cols: f64,
) -> Result<JsValue> {
    export(&Game::import(game)?.resized(rows, cols)?)
}

/// The lights after one press.
#[wasm_bindgen]
pub fn press(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: JsValue,
    button: usize,
) -> Result<String> {
    Ok(Game::import(game)?.press(button)?.to_string())
}

/// The fewest presses that a search finds, or those `known` already if they are fewer.
#[wasm_bindgen(unchecked_return_type = "Answer")]
pub fn solve(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Answer | undefined")] known: JsValue,
    seconds: Option<u32>,
) -> Result<JsValue> {
    let limit = seconds.map(|seconds| Duration::from_secs(seconds.into()));
    export(&Answer::search(&Game::import(game)?, from_value(known)?, limit)?)
}

/// What is left of an answer after one press.
#[wasm_bindgen(unchecked_return_type = "Answer")]
pub fn follow(
    #[wasm_bindgen(unchecked_param_type = "Answer")] answer: JsValue,
    button: usize,
) -> Result<JsValue> {
    export(&from_value::<Answer>(answer)?.after(button))
}

/// A level under the rules of this game.
#[wasm_bindgen(unchecked_return_type = "Game")]
pub fn generate(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: JsValue,
    difficulty: &str,
    seed: u32,
) -> Result<JsValue> {
    export(&level::generate(Game::import(game)?, difficulty, seed.into())?)
}

/// The boards in a text or a file, under the move of this game unless they have their own.
#[wasm_bindgen(unchecked_return_type = "Pasted")]
pub fn read(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: JsValue,
    bytes: &[u8],
    symbols: &str,
) -> Result<JsValue> {
    export(&paste::read(&Game::import(game)?, bytes, symbols)?)
}

/// The board as a PNG or an SVG file, with the marks of an answer.
#[wasm_bindgen]
pub fn picture(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Answer | undefined")] answer: JsValue,
    caption: &str,
    #[wasm_bindgen(unchecked_param_type = "'png' | 'svg'")] format: &str,
) -> Result<Vec<u8>> {
    let answer: Option<Answer> = from_value(answer)?;
    Game::import(game)?.picture(answer.as_ref().map(Answer::marks), caption, format == "png")
}

/// What follows the `#` of a link.
#[wasm_bindgen(js_name = writeLink)]
pub fn write_link(
    #[wasm_bindgen(unchecked_param_type = "Shared")] shared: JsValue,
) -> Result<String> {
    Ok(link::write(&from_value(shared)?))
}

/// What a link shares, from the text after its `#`.
#[wasm_bindgen(js_name = readLink, unchecked_return_type = "Shared")]
pub fn read_link(fragment: &str) -> Result<JsValue> {
    export(&link::read(fragment)?)
}

/// The judges' problems.
#[wasm_bindgen(unchecked_return_type = "Problem[]")]
pub fn problems() -> Result<JsValue> {
    export(&Problem::all().iter().map(judge::Listing::of).collect::<Vec<_>>())
}

/// A small input for a problem.
#[wasm_bindgen(js_name = randomInput)]
pub fn random_input(problem: &str, seed: u32) -> Result<String> {
    judge::random_input(problem, seed.into())
}

/// The answer in the judge's format, and then the notes on the input.
#[wasm_bindgen(unchecked_return_type = "[string, string[]]")]
pub fn judge(problem: &str, bytes: &[u8]) -> Result<JsValue> {
    export(&judge::answer(problem, bytes)?)
}

/// The moves, the linear system and both methods, for one of the classic games.
#[wasm_bindgen]
pub fn explain(problem: &str, bytes: &[u8], columns: usize) -> Result<String> {
    judge::explain(problem, bytes, columns)
}
