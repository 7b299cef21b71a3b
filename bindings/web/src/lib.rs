//! What the page asks of the libraries, as functions on plain JavaScript values.
//!
//! `page/model.ts` has the types of those values. Each function throws a `Failure`.

mod answer;
mod cells;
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
use crate::failure::{Failure, Result};
use crate::game::Game;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "import type { Answer, Difficulty, Game, Manner, Pasted, Problem, Shared } from '../page/model.ts';";

fn export(value: &impl Serialize) -> Result<JsValue> {
    Ok(to_value(value)?)
}

/// The classic game with every light off, if the page takes this size.
#[wasm_bindgen(unchecked_return_type = "Game")]
pub fn blank(rows: f64, cols: f64) -> Result<JsValue> {
    export(&Game::classic(rows, cols)?)
}

/// The lights after these presses.
#[wasm_bindgen]
pub fn press(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: JsValue,
    buttons: &str,
) -> Result<String> {
    Ok(Game::import(game)?.press(&buttons.parse().map_err(Failure::new)?)?.to_string())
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

/// What is left of an answer after these presses.
#[wasm_bindgen(unchecked_return_type = "Answer")]
pub fn follow(
    #[wasm_bindgen(unchecked_param_type = "Answer")] answer: JsValue,
    buttons: &str,
    states: u8,
) -> Result<JsValue> {
    export(&from_value::<Answer>(answer)?.after(&buttons.parse().map_err(Failure::new)?, states))
}

/// A level under the rules of this game.
#[wasm_bindgen(unchecked_return_type = "Game")]
pub fn generate(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Difficulty")] difficulty: JsValue,
    seed: u32,
) -> Result<JsValue> {
    export(&level::generate(Game::import(game)?, from_value(difficulty)?, seed.into())?)
}

/// The boards in a text or a file, under the classic rules unless they have their own.
#[wasm_bindgen(unchecked_return_type = "Pasted")]
pub fn read(
    bytes: &[u8],
    #[wasm_bindgen(unchecked_param_type = "Manner")] manner: JsValue,
) -> Result<JsValue> {
    export(&paste::read(bytes, &from_value(manner)?)?)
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
