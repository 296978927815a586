//! Arithmetic on a group of eight neighbouring pixels at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8};

pub const LANES: usize = 8;

pub type Pixels<S> = u32x8<S>;
pub type Floats<S> = f32x8<S>;
/// A small number for each pixel, stored twice so that it multiplies two of the pixel's bytes at once.
pub type Factors<S> = u16x16<S>;

/// The `x` of each pixel's centre, in the group that starts at column 0.
#[inline(always)]
pub fn centers<S: Simd>(simd: S) -> Floats<S> {
    Floats::simd_from(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5])
}

/// All bits set in the first `count` pixels, and none in the rest.
#[inline(always)]
pub fn first<S: Simd>(simd: S, count: i32) -> Pixels<S> {
    ((i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]) - count) >> 31).bitcast()
}

/// The bits of `chosen` where `mask` has ones, and of `other` elsewhere.
#[inline(always)]
pub fn choose<S: Simd>(mask: Pixels<S>, chosen: Pixels<S>, other: Pixels<S>) -> Pixels<S> {
    (chosen & mask) | (other & !mask)
}

#[inline(always)]
pub fn factors<S: Simd>(numbers: Pixels<S>) -> Factors<S> {
    (numbers | numbers << 16).bitcast()
}

/// Fractions, clamped to 0..=1, as factors from 0 to 256.
#[inline(always)]
pub fn weights<S: Simd>(fractions: Floats<S>) -> Factors<S> {
    factors(i32x8::truncate_from((fractions * 256.0).max(0.0).min(256.0)).bitcast())
}

/// Blue with red, and green with alpha, each byte with room to be multiplied.
#[inline(always)]
pub fn split<S: Simd>(pixels: Pixels<S>) -> [Factors<S>; 2] {
    let pairs: Factors<S> = pixels.bitcast();
    [pairs & 0xff, pairs >> 8]
}

/// Undoes `split` for products that are 256 times too large.
#[inline(always)]
fn join<S: Simd>(blue_red: Factors<S>, green_alpha: Factors<S>) -> Pixels<S> {
    (blue_red >> 8 | green_alpha & 0xff00).bitcast()
}

/// Multiplies the two halves of `split` by factors out of 255, and rounds to the nearest.
#[inline(always)]
pub fn multiply<S: Simd>(pixels: Pixels<S>, factors: [Factors<S>; 2]) -> Pixels<S> {
    let [low, high] = split(pixels);
    let (low, high) = (low * factors[0] + 128, high * factors[1] + 128);
    join(low + (low >> 8), high + (high >> 8))
}

/// Multiplies by weights out of 256. Quicker than `multiply`, but rounds down.
#[inline(always)]
pub fn weigh<S: Simd>(pixels: Pixels<S>, weights: Factors<S>) -> Pixels<S> {
    let [low, high] = split(pixels);
    join(low * weights, high * weights)
}

/// Goes from `a` at weight 0 to `b` at weight 256.
#[inline(always)]
pub fn mix<S: Simd>(a: Pixels<S>, b: Pixels<S>, weights: Factors<S>) -> Pixels<S> {
    let ([a_low, a_high], [b_low, b_high]) = (split(a), split(b));
    let rest = Factors::splat(a.simd, 256) - weights;
    join(a_low * rest + b_low * weights + 128, a_high * rest + b_high * weights + 128)
}

/// Hides `cover / 255` of the backdrop and adds the ink.
#[inline(always)]
pub fn blend<S: Simd>(backdrop: Pixels<S>, ink: Pixels<S>, cover: Factors<S>) -> Pixels<S> {
    let kept: u8x32<S> = multiply(backdrop, [cover ^ 255; 2]).bitcast();
    kept.saturating_add(ink.bitcast::<u8x32<S>>()).bitcast()
}

/// Moves each byte that is the same `before` and `after` one step toward `goal`.
#[inline(always)]
pub fn nudge_stalled<S: Simd>(before: Pixels<S>, after: Pixels<S>, goal: Pixels<S>) -> Pixels<S> {
    let (before, after, goal): (u8x32<S>, u8x32<S>, u8x32<S>) = (before.bitcast(), after.bitcast(), goal.bitcast());
    let nudged = goal.max(after.saturating_sub(1)).min(after.saturating_add(1));
    after.simd_eq(before).select(nudged, after).bitcast()
}
