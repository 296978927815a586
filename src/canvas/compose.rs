//! What the window shows.

use fearless_simd::{Level, dispatch};

use super::bitmap::Bitmap;
use super::color::scale_pixel;
use super::{Charts, Point, Sprites, Surface};

/// The grey that shows through transparent pixels.
const BACKDROP: u32 = 0x00ef_efef;

/// Refills `frame` with `0x00RRGGBB` pixels, row by row at the canvas's size: the canvas, then sprites, then charts.
pub fn compose(canvas: &mut Surface, sprites: &Sprites, charts: &Charts, frame: &mut Vec<u32>) {
    // The pixels are copied only if something is drawn over them.
    let mut scene = Surface::from(canvas.picture());
    sprites.draw(&mut scene, Point::default());
    charts.draw(&mut scene);
    let bitmap = scene.bitmap();
    frame.resize(bitmap.width * bitmap.height, 0);
    dispatch!(Level::new(), _ => flatten(bitmap, frame));
}

#[inline(always)]
fn flatten(bitmap: &Bitmap, frame: &mut [u32]) {
    for (row, shown_row) in bitmap.rows().zip(frame.chunks_exact_mut(bitmap.width.max(1))) {
        for (&pixel, shown) in row.iter().zip(shown_row) {
            *shown = (pixel & 0x00ff_ffff) + scale_pixel(BACKDROP, !(pixel >> 24) as u8);
        }
    }
}
