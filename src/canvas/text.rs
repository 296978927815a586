//! Lines and boxes of text.

use super::font::SUBPIXELS;
use super::geometry::{Area, pixel_after};
use super::raster::{Blit, Figure, FillRule, Paint, Shape};
use super::style::Inks;
use super::{Font, Point, Rect, Style, Surface};

/// Letters with a larger em are drawn as shapes, because their pictures would take too much memory.
const MAX_PICTURE_EM: f64 = 200.0;

/// The share of a box's spare room that goes to the left of the text, and above it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Alignment {
    left: f64,
    above: f64,
}

impl Alignment {
    /// From BASIC-256's flags: 2 right, 4 centred across, 64 bottom, 128 centred down.
    pub fn from_flags(flags: i64) -> Self {
        let share = |end: i64, middle: i64| match (flags & end != 0, flags & middle != 0) {
            (true, _) => 1.0,
            (_, true) => 0.5,
            _ => 0.0,
        };
        Self { left: share(2, 4), above: share(64, 128) }
    }
}

impl Font {
    /// The width and height of text that is wrapped to `width`.
    pub fn wrapped_size(self, text: &str, width: f64) -> Point {
        let lines = self.wrap(text, width.trunc());
        let widest = lines.iter().map(|line| self.exact_width(line)).fold(0.0, f64::max);
        Point::new(widest.ceil(), self.block_height(lines.len()))
    }

    fn block_height(self, lines: usize) -> f64 {
        self.height() + self.line_spacing() * (lines as f64 - 1.0)
    }

    /// Breaks at newlines, and after spaces or hyphens. A word wider than `width` stays whole.
    fn wrap(self, text: &str, width: f64) -> Vec<&str> {
        let mut lines = Vec::new();
        for paragraph in text.split('\n') {
            let (mut start, mut end, mut used) = (0, 0, 0.0);
            for word in paragraph.split_inclusive([' ', '\t', '-']) {
                let ink = self.exact_width(word.trim_end());
                if end > start && ink > 0.0 && used + ink > width {
                    lines.push(paragraph[start..end].trim_end());
                    (start, used) = (end, 0.0);
                }
                end += word.len();
                used += self.exact_width(word);
            }
            lines.push(paragraph[start..].trim_end());
        }
        lines
    }
}

impl Surface {
    /// One line in the pen's colour, by its top left corner.
    pub fn text(&mut self, style: &Style, corner: Point, text: &str) {
        if let Some(paint) = style.line_paint() {
            self.draw_letters(style.font, paint, style.snap_point(corner), text, self.area());
        }
    }

    /// Text wrapped to a box, and cut off at its edges.
    pub fn text_box(&mut self, style: &Style, bounds: Rect, text: &str, alignment: Alignment) {
        let Some(paint) = style.line_paint() else { return };
        let (font, bounds) = (style.font, style.snap_rect(bounds).normalized());
        let mut lines = font.wrap(text, bounds.size.x);
        // Lines that would start below the box take no part in the alignment.
        lines.truncate((bounds.size.y / font.line_spacing()).ceil() as usize);
        let top = ((bounds.size.y - font.block_height(lines.len())) * alignment.above).trunc();
        let clip = Area::inside(bounds).intersection(self.area());
        for (index, line) in lines.into_iter().enumerate() {
            let left = (bounds.size.x - font.exact_width(line)) * alignment.left;
            let corner = bounds.corner + Point::new(left, top + font.line_spacing() * index as f64);
            self.draw_letters(font, paint, corner, line, clip);
        }
    }

    fn draw_letters(&mut self, font: Font, paint: Paint, corner: Point, text: &str, clip: Area) {
        // Accents and italics reach beyond a letter's own box.
        let view = clip.rect().grown(2.0 * font.em());
        if clip.is_empty() || !(view.corner.y..view.far_corner().y).contains(&corner.y) {
            return;
        }
        let baseline = pixel_after(corner.y + font.ascent());
        let letters = font.letters(text).map(|letter| (letter.glyph, corner.x + letter.start));
        for (glyph, x) in letters.skip_while(|&(_, x)| x < view.corner.x).take_while(|&(_, x)| x < view.far_corner().x)
        {
            if font.em() > MAX_PICTURE_EM {
                let edges = font.edges(glyph, Point::new(x, baseline.into()));
                let area = Area::inside(Rect::bounding(edges.iter().map(|edge| edge.from)).grown(1.0));
                let shape = Shape { edges, rule: FillRule::NonZero, coats: Inks::fill_only(paint, true).coats() };
                self.draw(area.intersection(clip), Figure::Shape(shape));
                continue;
            }
            let place = pixel_after(x * f64::from(SUBPIXELS) - 0.5);
            font.with_picture(glyph, place.rem_euclid(SUBPIXELS), |glyph| {
                let (left, top) = (place.div_euclid(SUBPIXELS) + glyph.left, baseline + glyph.top);
                let blit = Blit { picture: glyph.picture.clone(), left, top, shift: [0, 0], tint: paint };
                self.draw(blit.area().intersection(clip), Figure::Blit(blit));
            });
        }
    }
}
