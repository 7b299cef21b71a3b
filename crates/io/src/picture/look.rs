//! The shapes and colours of images. Lengths are in fortieths of a cell, from its centre.

use super::{Light, Mark};

pub(super) type Colour = [u8; 3];

pub(super) const CELL: f64 = 40.0;
/// From the centre to a side of the tile, which leaves a gap to the next.
pub(super) const TILE: f64 = 18.0;
pub(super) const CORNER: f64 = 7.0;
/// A press is a disc of this radius, like a fingertip.
pub(super) const DISC: f64 = 8.0;
/// A witness is nothing to press, so it is a frame: from the tile's side in to here. Within a gap
/// lies a smaller tile.
pub(super) const FRAME: f64 = 14.0;
pub(super) const FRAMED_TILE: f64 = 12.0;
/// A marked dial has a rim from its side in to here, which leaves room for its digits.
pub(super) const RIM: f64 = 15.5;
/// A locked button has a cross, which reaches this far along each axis in strokes this wide.
pub(super) const CROSS: f64 = 6.0;
pub(super) const STROKE: f64 = 3.0;
/// A cell that is to end lit has a diamond with corners this far out, in strokes this wide.
pub(super) const DIAMOND: f64 = 13.5;
pub(super) const DIAMOND_STROKE: f64 = 2.0;

/// The distance between two rows of hexagons, in cells: √3 / 2.
pub(super) const HEX_ROW: f64 = 0.866_025_403_784_438_6;

pub(super) const BACKGROUND: Colour = [0x14, 0x18, 0x24];
pub(super) const TEXT: Colour = [0xc9, 0xd1, 0xe3];
pub(super) const LINK: Colour = [0x5a, 0x64, 0x7d];
pub(super) const WITNESS: Colour = [0xff, 0x4d, 0x6a];

pub(super) fn tile(light: Light) -> Colour {
    match light {
        Light::Dark => [0x2b, 0x33, 0x48],
        Light::Lit => [0xff, 0xc8, 0x3d],
        Light::Ignored => [0x9a, 0xa0, 0xab],
        Light::State { state: 0, .. } => tile(Light::Dark),
        // Hues in even steps from amber on, all dark enough for a light digit.
        Light::State { state, states } => {
            let turn = 0.1 + f64::from(state - 1) / f64::from(states - 1);
            let wave = |channel: f64| ((turn - channel / 3.0) * std::f64::consts::TAU).cos();
            [(80.0, 0.0), (62.0, 1.0), (85.0, 2.0)]
                .map(|(mid, at)| (mid + 0.6 * mid * wave(at)) as u8)
        }
    }
}

pub(super) fn rim(mark: Mark) -> Colour {
    if mark == Mark::Press { [0xff, 0xff, 0xff] } else { WITNESS }
}

/// Dark on a bright tile and bright on a dark one, so that all differ in grey too.
pub(super) fn press(light: Light) -> Colour {
    if light == Light::Dark { [0x5c, 0xb0, 0xff] } else { [0x12, 0x5a, 0xb8] }
}

/// The colour of a cross or a diamond.
pub(super) fn ink(light: Light) -> Colour {
    if light == Light::Dark { TEXT } else { BACKGROUND }
}

/// A cell of a witness that is too small for a frame.
pub(super) fn flat_witness(light: Light) -> Colour {
    if light == Light::Dark { WITNESS } else { [0xb8, 0x1c, 0x3a] }
}
