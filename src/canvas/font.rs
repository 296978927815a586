//! The bundled font: its measurements, and the shapes of its letters.

use std::cell::RefCell;

use std::sync::OnceLock;

use ab_glyph::{Font as _, FontRef, GlyphId, OutlineCurve, PxScale};
use foldhash::HashMap;

use super::bitmap::Bitmap;
use super::geometry::Segment;
use super::{Picture, Point};

const PIXELS_PER_POINT: f64 = 100.0 / 72.0;
const MAX_POINTS: f64 = 100_000.0;
/// The height of small letters, as a share of the em.
const X_HEIGHT: f64 = 0.56;
const MAX_CACHE_BYTES: usize = 16 << 20;
const MAX_SPACINGS: usize = 100_000;
/// Letters are placed to this fraction of a pixel.
pub(super) const SUBPIXELS: i32 = 4;

/// A size and style of DejaVu Sans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font {
    em_pixels: u32,
    bold: bool,
    italic: bool,
}

impl Default for Font {
    fn default() -> Self {
        Self::new(-1.0, -1.0, false)
    }
}

/// A letter on a line of text.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub glyph: GlyphId,
    /// Pixels from the start of the line to where the letter starts and ends.
    pub start: f64,
    pub end: f64,
}

/// A letter in white, and the way from its place on the baseline to the picture's corner.
pub(super) struct GlyphPicture {
    pub picture: Picture,
    pub left: i32,
    pub top: i32,
}

#[derive(Default)]
struct Cache {
    pictures: HashMap<(Font, GlyphId, i32), Option<GlyphPicture>>,
    bytes: usize,
}

/// How a character follows another, in the font's own units.
#[derive(Clone, Copy)]
struct Spacing {
    glyph: GlyphId,
    kerning: f32,
    advance: f32,
}

/// A face's index, the previous glyph and a character.
type Pair = (usize, Option<GlyphId>, char);

thread_local! {
    /// The font's own tables are slow to search.
    static SPACINGS: RefCell<HashMap<Pair, Spacing>> = RefCell::default();
    static CACHE: RefCell<Cache> = RefCell::default();
}

impl Font {
    /// A size below 1 point gives the default, 12. Weight 50 is normal and 75 is bold.
    pub fn new(points: f64, weight: f64, italic: bool) -> Self {
        let points = if points >= 1.0 { points.trunc().min(MAX_POINTS) } else { 12.0 };
        Self { em_pixels: (points * PIXELS_PER_POINT + 0.501) as u32, bold: weight >= 63.0, italic }
    }

    fn face_index(self) -> usize {
        usize::from(self.bold) + 2 * usize::from(self.italic)
    }

    fn face(self) -> &'static FontRef<'static> {
        use dejavu::sans;
        static FACES: [OnceLock<FontRef>; 4] = [const { OnceLock::new() }; 4];
        let files = [sans::regular, sans::bold, sans::oblique, sans::bold_oblique];
        let index = self.face_index();
        FACES[index].get_or_init(|| FontRef::try_from_slice(files[index]()).expect("the bundled font is valid"))
    }

    pub(super) fn em(self) -> f64 {
        self.em_pixels.into()
    }

    /// From the font's own units to pixels.
    fn pixels(self, units: f32) -> f64 {
        f64::from(units) * self.em() / self.face().units_per_em().map_or(1.0, f64::from)
    }

    pub(super) fn ascent(self) -> f64 {
        self.pixels(self.face().ascent_unscaled()).ceil()
    }

    /// The height of one line, in pixels.
    pub fn height(self) -> f64 {
        self.ascent() + self.pixels(-self.face().descent_unscaled()).ceil()
    }

    pub(super) fn line_spacing(self) -> f64 {
        self.pixels(self.face().height_unscaled()).round()
    }

    /// The width of one line, in whole pixels.
    pub fn width(self, text: &str) -> f64 {
        self.exact_width(text).round()
    }

    pub(super) fn exact_width(self, text: &str) -> f64 {
        self.letters(text).last().map_or(0.0, |letter| letter.end)
    }

    pub(super) fn letters(self, text: &str) -> impl Iterator<Item = Letter> {
        let scale = self.pixels(1.0);
        let characters = text.chars().map(|character| if character == '\t' { ' ' } else { character });
        characters.filter(|character| !character.is_control()).scan(
            None,
            move |previous: &mut Option<Letter>, character| {
                let Spacing { glyph, kerning, advance } = self.spacing(previous.map(|letter| letter.glyph), character);
                let start = previous.map_or(0.0, |letter| letter.end) + f64::from(kerning) * scale;
                *previous = Some(Letter { glyph, start, end: start + f64::from(advance) * scale });
                *previous
            },
        )
    }

    fn spacing(self, previous: Option<GlyphId>, character: char) -> Spacing {
        SPACINGS.with_borrow_mut(|spacings| {
            if spacings.len() > MAX_SPACINGS {
                spacings.clear();
            }
            *spacings.entry((self.face_index(), previous, character)).or_insert_with(|| {
                let (face, glyph) = (self.face(), self.face().glyph_id(character));
                let kerning = previous.map_or(0.0, |previous| face.kern_unscaled(previous, glyph));
                Spacing { glyph, kerning, advance: face.h_advance_unscaled(glyph) }
            })
        })
    }

    /// Lends the picture of a glyph moved right by some `SUBPIXELS`, unless it is blank.
    pub(super) fn with_picture(self, glyph: GlyphId, subpixel: i32, draw: impl FnOnce(&GlyphPicture)) {
        CACHE.with_borrow_mut(|cache| {
            if cache.bytes > MAX_CACHE_BYTES {
                *cache = Cache::default();
            }
            let entry = cache.pictures.entry((self, glyph, subpixel)).or_insert_with(|| {
                let rendered = self.render(glyph, subpixel);
                cache.bytes += 128 + rendered.as_ref().map_or(0, |glyph| size_of_val(&glyph.picture.0.pixels[..]));
                rendered
            });
            entry.as_ref().map(draw);
        });
    }

    fn render(self, glyph: GlyphId, subpixel: i32) -> Option<GlyphPicture> {
        let size = self.pixels(self.face().height_unscaled());
        // Small letters are sharper when their height is a whole number of pixels.
        let x_height = self.em() * X_HEIGHT;
        let scale = PxScale { x: size as f32, y: (size * (x_height + 0.125).round().max(1.0) / x_height) as f32 };
        let position = ab_glyph::point(subpixel as f32 / SUBPIXELS as f32, 0.0);
        let outline = self.face().outline_glyph(glyph.with_scale_and_position(scale, position))?;
        let bounds = outline.px_bounds();
        let mut bitmap = Bitmap::blank(bounds.width() as usize, bounds.height() as usize);
        let stride = bitmap.stride();
        outline.draw(|x, y, coverage| {
            bitmap.pixels[y as usize * stride + x as usize] = u32::from_ne_bytes([(coverage * 255.0 + 0.5) as u8; 4]);
        });
        Some(GlyphPicture { picture: Picture(bitmap.into()), left: bounds.min.x as i32, top: bounds.min.y as i32 })
    }

    /// A glyph's outline as straight edges, with its baseline starting at `origin`.
    pub(super) fn edges(self, glyph: GlyphId, origin: Point) -> Vec<Segment> {
        let place = |point: ab_glyph::Point| origin + Point::new(self.pixels(point.x), -self.pixels(point.y));
        let mut edges = Vec::new();
        for curve in self.face().outline(glyph).map_or(Vec::new(), |outline| outline.curves) {
            match curve {
                // TrueType has no cubic curves.
                OutlineCurve::Line(from, to) | OutlineCurve::Cubic(from, _, _, to) => {
                    edges.push(Segment { from: place(from), to: place(to) });
                }
                OutlineCurve::Quad(from, control, to) => {
                    let [from, control, to] = [from, control, to].map(place);
                    let steps = (from + to - control * 2.0).length().sqrt() as u32 * 2 + 1;
                    let at = |step: u32| {
                        let t = f64::from(step) / f64::from(steps);
                        from * (1.0 - t).powi(2) + control * (2.0 * t * (1.0 - t)) + to * (t * t)
                    };
                    edges.extend((0..steps).map(|step| Segment { from: at(step), to: at(step + 1) }));
                }
            }
        }
        edges
    }
}
