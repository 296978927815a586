//! Crisp circles and ellipses.

use std::ops::Range;

use fearless_simd::Simd;

use super::super::geometry::{Area, Point, pixel_after};
use super::{Band, Paint};

pub struct Oval {
    pub center: Point,
    pub radii: Point,
    pub paint: Paint,
    pub rim: Rim,
}

/// Which of the oval's pixels are painted.
#[derive(Clone, Copy)]
pub enum Rim {
    /// No rim: those whose centres are inside.
    None,
    /// A chain of the pixels nearest to the curve, and `fill` for those within it.
    Thin { fill: Option<Paint> },
    /// Those within this distance of the curve, which must be a circle.
    Wide { half_width: f64 },
}

/// Half the width of an ellipse at `dy` from its centre, or a negative number beyond its top and bottom.
#[inline(always)]
fn half_width(radii: Point, dy: f64) -> f64 {
    let height = dy.abs() / radii.y;
    if (0.0..=1.0).contains(&height) { radii.x * ((1.0 - height) * (1.0 + height)).sqrt() } else { -1.0 }
}

impl Oval {
    #[inline(always)]
    pub(super) fn paint<S: Simd>(&self, band: &mut Band<S>, area: Area) {
        for y in area.rows() {
            let dy = (f64::from(y) + 0.5 - self.center.y).abs();
            let (outer, inner) = match self.rim {
                Rim::None => (self.columns(half_width(self.radii, dy)), 0..0),
                Rim::Wide { half_width: margin } => (
                    self.columns(half_width(self.radii + Point::both(margin), dy)),
                    self.columns(half_width(self.radii - Point::both(margin), dy)),
                ),
                Rim::Thin { fill } if fill == Some(self.paint) => (self.nearest_columns(dy), 0..0),
                Rim::Thin { .. } => {
                    // The rim reaches in as far as the next row out, so that the chain has no gaps.
                    let (outer, next) = (self.nearest_columns(dy), self.nearest_columns(dy + 1.0));
                    let inner = next.start.max(outer.start + 1)..next.end.min(outer.end - 1);
                    (outer, inner)
                }
            };
            let visible = |columns: Range<i32>| columns.start.max(area.left)..columns.end.min(area.right);
            if inner.is_empty() {
                band.fill(y, visible(outer), self.paint);
                continue;
            }
            if let Rim::Thin { fill: Some(fill) } = self.rim {
                // BASIC-256 fills under the left rim, which shows when the pen is translucent.
                band.fill(y, visible(inner.start - 1..inner.end), fill);
            }
            band.fill(y, visible(outer.start..inner.start), self.paint);
            band.fill(y, visible(inner.end..outer.end), self.paint);
        }
    }

    #[inline(always)]
    fn columns(&self, half_width: f64) -> Range<i32> {
        pixel_after(self.center.x - half_width)..pixel_after(self.center.x + half_width)
    }

    /// The pixels that are inside, or would be after a move of half a pixel along one axis.
    #[inline(always)]
    fn nearest_columns(&self, dy: f64) -> Range<i32> {
        // Along an axis of odd length, BASIC-256's ellipse is half a pixel fuller.
        let side_row = if dy < self.radii.y { dy.floor() } else { dy };
        let side = half_width(self.radii, side_row) + 0.499 + self.radii.x.fract();
        self.columns(side.max(half_width(self.radii, dy - 0.5)))
    }
}
