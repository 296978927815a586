//! How a colour changes the pixels beneath it.

use fearless_simd::prelude::*;

use super::super::color::scale_pixel;
use super::super::{BlendMode, Color};
use super::lanes::{self, Factors, Pixels};

/// Hides `cover / 255` of a pixel, then adds `ink`. That one rule blends, adds light, erases and replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    ink: u32,
    cover: u8,
}

impl Paint {
    pub const ERASE: Self = Self { ink: 0, cover: 255 };
    /// The tint that leaves an image as it is.
    pub const PLAIN: Self = Self { ink: u32::MAX, cover: 255 };

    #[inline]
    pub fn new(color: Color, blend: BlendMode) -> Self {
        Self { ink: color.premultiplied(), cover: if blend == BlendMode::Add { 0 } else { color.alpha() } }
    }

    #[inline]
    pub fn replacing(color: Color) -> Self {
        Self { ink: color.premultiplied(), cover: 255 }
    }

    pub fn faded(self, strength: f32) -> Self {
        let factor = (strength * 255.0) as u8;
        Self { ink: scale_pixel(self.ink, factor), cover: scale_pixel(self.cover.into(), factor) as u8 }
    }

    #[inline(always)]
    pub fn is_opaque(self) -> bool {
        self.cover == 255
    }

    #[inline(always)]
    pub fn apply(self, pixel: &mut u32) {
        *pixel = match self.cover {
            255 => self.ink,
            // Only added light can be too bright for a byte.
            0 => {
                let (old, ink) = (pixel.to_le_bytes(), self.ink.to_le_bytes());
                u32::from_le_bytes(std::array::from_fn(|part| old[part].saturating_add(ink[part])))
            }
            cover => scale_pixel(*pixel, 255 - cover) + self.ink,
        };
    }

    #[inline(always)]
    pub(super) fn spread<S: Simd>(self, simd: S) -> WidePaint<S> {
        WidePaint { ink: Pixels::splat(simd, self.ink), cover: Factors::splat(simd, self.cover.into()) }
    }
}

/// A paint made ready for groups of pixels.
#[derive(Clone, Copy)]
pub(super) struct WidePaint<S: Simd> {
    pub ink: Pixels<S>,
    cover: Factors<S>,
}

impl<S: Simd> WidePaint<S> {
    #[inline(always)]
    pub fn over(self, backdrop: Pixels<S>) -> Pixels<S> {
        lanes::blend(backdrop, self.ink, self.cover)
    }

    /// Paints only a share of each pixel, out of 256.
    #[inline(always)]
    pub fn partly_over(self, backdrop: Pixels<S>, shares: Factors<S>) -> Pixels<S> {
        lanes::blend(backdrop, lanes::weigh(self.ink, shares), (self.cover * shares) >> 8)
    }

    /// Paints an image's pixels, with this paint as their tint.
    #[inline(always)]
    pub fn tinting(self, backdrop: Pixels<S>, image: Pixels<S>) -> Pixels<S> {
        let cover = lanes::factors(image >> 24) * self.cover + 128;
        lanes::blend(backdrop, lanes::multiply(image, lanes::split(self.ink)), (cover + (cover >> 8)) >> 8)
    }
}
