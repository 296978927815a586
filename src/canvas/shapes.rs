//! Lines, rectangles, circles and the other shapes.
//!
//! In crisp drawing, pixel `x, y` stands for the point `x, y`. Smooth paths therefore move half a pixel right and
//! down, to that pixel's centre.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::geometry::{Area, Segment};
use super::path::{Ellipse, Path};
use super::raster::{Disc, Figure, Hairline, Oval, Paint, Rim, Stroke};
use super::style::Inks;
use super::{BlendMode, Point, Pose, Rect, Style, Surface};

/// A part of the ellipse that fills `bounds`. Angles are radians, clockwise from 12 o'clock.
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    pub bounds: Rect,
    pub start: f64,
    pub sweep: f64,
}

fn path_offset(inks: Inks) -> Point {
    if inks.smooth { Point::HALF } else { Point::default() }
}

/// Straight sides with no pen stay on the borders between pixels, where they are sharp.
fn polygon_offset(inks: Inks) -> Point {
    if inks.pen.is_some() { path_offset(inks) } else { Point::default() }
}

/// The path of a `rect`, which runs through its outermost pixels. `None` if it has no size.
fn rect_path(style: &Style, rect: Rect) -> Option<Rect> {
    let Rect { corner, size } = style.snap_rect(rect);
    let corner = corner + size.map(|side| (side + 1.0).min(0.0));
    (size.x != 0.0 && size.y != 0.0).then(|| Rect { corner, size: size.map(|side| (side.abs() - 1.0).max(0.0)) })
}

impl Surface {
    pub fn line(&mut self, style: &Style, from: Point, to: Point) {
        let inks = style.line_inks();
        let Some(paint) = inks.pen else { return };
        let [from, to] = [from, to].map(|end| style.snap_point(end) + path_offset(inks));
        let segment = Segment { from, to };
        if inks.smooth {
            let Some(coat) = inks.coats().outline else { return };
            let area = Area::inside(Rect::bounding([from, to]).grown(coat.reach.into()));
            self.draw(area, Figure::Stroke(Stroke { segment, coat }));
        } else if inks.pen_width > 1.0 {
            self.draw_path(&Path { points: vec![from, to], closed: false }, inks);
        } else if let Some(hairline) = Hairline::new(segment, [0.5; 2], paint) {
            self.draw_hairline(hairline);
        }
    }

    pub fn rect(&mut self, style: &Style, rect: Rect) {
        let inks = style.shape_inks();
        let Some(path) = rect_path(style, rect) else { return };
        let needs_path = if inks.smooth {
            rect != rect.trunc() || inks.pen_width.fract() != 0.0
        } else {
            inks.pen.is_some() && inks.pen_width > 1.0
        };
        if needs_path {
            return self.draw_path(&Path::polygon(path.corners().map(|corner| corner + polygon_offset(inks))), inks);
        }
        let (outer, inner) =
            (Area::inside(path.grown(inks.pen_width / 2.0)), Area::inside(path.grown(-inks.pen_width / 2.0)));
        let is_one_block = inks.is_one_color() && (inks.smooth || inks.pen.is_some_and(Paint::is_opaque));
        if let Some(paint) = inks.fill {
            self.fill_block(style, if is_one_block { outer } else { Area::inside(path) }, paint);
        }
        if let Some(paint) = inks.pen.filter(|_| !is_one_block) {
            self.draw_frame(outer, inner, paint);
        }
    }

    /// A large translucent block in smooth drawing is taken for a fade, which should leave no ghosts behind.
    fn fill_block(&mut self, style: &Style, area: Area, paint: Paint) {
        let is_fade = style.smooth
            && style.blend == BlendMode::Normal
            && (1..255).contains(&style.brush.alpha())
            && 2 * area.intersection(self.area()).pixel_count() >= self.area().pixel_count();
        self.draw(
            area,
            if is_fade { Figure::Fade { paint, goal: style.brush.with_alpha(255).0 } } else { Figure::Block(paint) },
        );
    }

    fn draw_frame(&mut self, outer: Area, inner: Area, paint: Paint) {
        if inner.is_empty() {
            return self.draw(outer, Figure::Block(paint));
        }
        let above = Area { bottom: inner.top, ..outer };
        let below = Area { top: inner.bottom, ..outer };
        let left = Area { left: outer.left, right: inner.left, ..inner };
        let right = Area { left: inner.right, right: outer.right, ..inner };
        for side in [above, below, left, right] {
            self.draw(side, Figure::Block(paint));
        }
    }

    pub fn rounded_rect(&mut self, style: &Style, rect: Rect, radii: Point) {
        let inks = style.shape_inks();
        let Some(bounds) = rect_path(style, rect) else { return };
        let radii = Point::new(radii.x.min(bounds.size.x / 2.0), radii.y.min(bounds.size.y / 2.0));
        if radii.x <= 0.0 || radii.y <= 0.0 {
            return self.rect(style, rect);
        }
        let centers = Rect { corner: bounds.corner + radii + polygon_offset(inks), size: bounds.size - radii * 2.0 };
        let mut path = Path::polygon([]);
        for (center, quarter) in centers.corners().into_iter().zip([-1.0, 0.0, 1.0, 2.0]) {
            path.add_arc(Ellipse { center, radii }, quarter * FRAC_PI_2, FRAC_PI_2, self.view(inks));
        }
        self.draw_path(&path, inks);
    }

    pub fn circle(&mut self, style: &Style, center: Point, radius: f64) {
        let radii = Point::both(style.snap(radius).abs());
        self.draw_ellipse(Ellipse { center: style.snap_point(center), radii }, style.shape_inks());
    }

    pub fn ellipse(&mut self, style: &Style, bounds: Rect) {
        let mut ellipse = Ellipse::inside(style.snap_rect(bounds));
        if !style.smooth {
            // In BASIC-256 a negative side reaches a pixel further at both ends.
            ellipse.radii = ellipse.radii + bounds.size.map(|side| f64::from(side <= -1.0));
        }
        self.draw_ellipse(ellipse, style.shape_inks());
    }

    #[inline]
    fn draw_ellipse(&mut self, Ellipse { center, radii }: Ellipse, inks: Inks) {
        let is_round = radii.x == radii.y;
        if radii == Point::default() {
            return;
        }
        if inks.smooth && is_round && radii.x <= Disc::MAX_RADIUS {
            let disc = Disc { center: center + Point::HALF, radius: radii.x, coats: inks.coats() };
            let area = Area::inside(Rect::around(disc.center, disc.radius + disc.coats.reach()));
            return self.draw(area, Figure::Disc(disc));
        }
        let is_wide = inks.pen.is_some() && inks.pen_width > 1.0;
        if inks.smooth || is_wide && !is_round || radii.x.min(radii.y) == 0.0 {
            let mut path = Path::polygon([]);
            path.add_arc(Ellipse { center: center + path_offset(inks), radii }, 0.0, TAU, self.view(inks));
            return self.draw_path(&path, inks);
        }
        let area = Area::inside(Rect::bounding([center - radii, center + radii]).grown(inks.pen_width / 2.0 + 1.0));
        let mut draw = |center, paint, rim| self.draw(area, Figure::Oval(Oval { center, radii, paint, rim }));
        if let Some(pen) = inks.pen.filter(|_| !is_wide) {
            return draw(center + Point::HALF, pen, Rim::Thin { fill: inks.fill });
        }
        if let Some(fill) = inks.fill {
            draw(center, fill, Rim::None);
        }
        if let Some(pen) = inks.pen {
            draw(center, pen, Rim::Wide { half_width: inks.pen_width / 2.0 });
        }
    }

    pub fn arc(&mut self, style: &Style, sector: Sector) {
        let inks = style.line_inks();
        self.draw_path(&Path { closed: false, ..self.sector_path(style, sector, inks) }, inks);
    }

    pub fn chord(&mut self, style: &Style, sector: Sector) {
        let inks = style.shape_inks();
        self.draw_path(&self.sector_path(style, sector, inks), inks);
    }

    pub fn pie(&mut self, style: &Style, sector: Sector) {
        let inks = style.shape_inks();
        let mut path = self.sector_path(style, sector, inks);
        // With no pen over it, the radius of a whole pie would show as a seam.
        if inks.pen.is_some() || sector.sweep.abs() < TAU {
            path.points.push(style.snap_rect(sector.bounds).center() + path_offset(inks));
        }
        self.draw_path(&path, inks);
    }

    fn sector_path(&self, style: &Style, sector: Sector, inks: Inks) -> Path {
        let mut ellipse = Ellipse::inside(style.snap_rect(sector.bounds));
        ellipse.center = ellipse.center + path_offset(inks);
        let mut path = Path::polygon([]);
        if sector.sweep != 0.0 {
            // Of more than a full turn, the last one is drawn.
            let sweep = sector.sweep.clamp(-TAU, TAU);
            path.add_arc(ellipse, sector.start % TAU + (sector.sweep - sweep) % TAU, sweep, self.view(inks));
        }
        path
    }

    /// Where a path has to be for its ink to show.
    fn view(&self, inks: Inks) -> Rect {
        self.area().rect().grown(inks.reach())
    }

    /// Fills by the even-odd rule. The points keep their fractions even in crisp drawing.
    pub fn polygon(&mut self, style: &Style, points: &[Point]) {
        self.stamp(style, points, Pose::at(Point::default()));
    }

    /// A polygon scaled and turned about its own origin, which then goes to the pose's position.
    pub fn stamp(&mut self, style: &Style, points: &[Point], pose: Pose) {
        let inks = style.shape_inks();
        let place = Pose { position: style.snap_point(pose.position) + polygon_offset(inks), ..pose }.transform();
        self.draw_path(&Path::polygon(points.iter().copied().map(place).collect::<Vec<_>>()), inks);
    }

    /// An arrow in the pen's colour, with its tip at `from + vector`.
    pub fn arrow(&mut self, style: &Style, from: Point, vector: Point) {
        let inks = style.line_inks();
        let Some(paint) = inks.pen.filter(|_| vector.length() > 0.0) else { return };
        let head_length = (6.0 + 3.0 * inks.pen_width).min(vector.length() * 0.5);
        let (ahead, side) = (vector.unit(), vector.unit().perpendicular());
        let tail = style.snap_point(from) + Point::HALF;
        let tip = tail + vector;
        let neck = tip - ahead * head_length;
        let barb = side * (head_length * 0.42);
        let shaft = side * (inks.pen_width / 2.0).min((head_length * 0.25).max(0.5));
        let outline = [tail - shaft, neck - shaft, neck - barb, tip, neck + barb, neck + shaft, tail + shaft];
        self.draw_path(&Path::polygon(outline), Inks::fill_only(paint, inks.smooth));
    }
}
