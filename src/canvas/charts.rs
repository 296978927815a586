//! A small scrolling graph of the values that a program reports.

use std::collections::VecDeque;

use super::path::Path;
use super::{Color, Font, Point, Rect, Style, Surface};

const MAX_SAMPLES: usize = 300;
const MAX_LABEL_CHARS: usize = 20;
/// One for each line, so this also limits the labels.
const LINE_COLORS: [u32; 8] =
    [0xff5a_b4ff, 0xffff_a94d, 0xff69_db7c, 0xffff_7b8a, 0xffc5_a3ff, 0xffff_e066, 0xff66_e0d8, 0xffe0_e0e0];
/// Dark and nearly opaque, so that the lines look the same over any picture.
const PANEL: Color = Color(0xe01c_2028);
const GRID: Color = Color(0x38ff_ffff);
const LETTERING: Color = Color(0xffd0_d4dc);
const MARGIN: f64 = 6.0;

struct Series {
    label: String,
    samples: VecDeque<f64>,
}

#[derive(Default)]
pub struct Charts {
    series: Vec<Series>,
}

impl Charts {
    /// The most lines that the graph shows.
    pub const MAX_LABELS: usize = LINE_COLORS.len();

    /// Adds a sample to a label's line. Returns false, and adds nothing, if there is no room for a new label.
    pub fn add(&mut self, label: &str, value: f64) -> bool {
        let label = &label[..label.floor_char_boundary(256)];
        let index = self.series.iter().position(|series| series.label == label).unwrap_or(self.series.len());
        if index == Self::MAX_LABELS {
            return false;
        }
        if index == self.series.len() {
            self.series.push(Series { label: label.to_owned(), samples: VecDeque::new() });
        }
        let samples = &mut self.series[index].samples;
        if samples.len() == MAX_SAMPLES {
            samples.pop_front();
        }
        // The limit keeps the difference between any two samples finite.
        samples.push_back(value.clamp(-1e300, 1e300));
        true
    }

    /// Draws the graph in the top right corner.
    pub(super) fn draw(&self, surface: &mut Surface) {
        if self.series.is_empty() {
            return;
        }
        let font = Font::new(7.0, 50.0, false);
        let ink = |color| Style { pen: color, brush: color, smooth: true, font, ..Style::default() };
        let scale = Scale::covering(self.series.iter().flat_map(|series| &series.samples).copied());
        let ticks =
            [scale.low, scale.low / 2.0 + scale.high / 2.0, scale.high].map(|value| (value, scale.label(value)));
        let gutter = ticks.iter().map(|(_, label)| font.width(label)).fold(20.0, f64::max) + 4.0;

        let width = (surface.size().x * 0.4).clamp(150.0, 260.0).trunc();
        let left = (surface.size().x - width - MARGIN).max(0.0);
        let plot =
            Rect::new(left + MARGIN + gutter, 3.0 * MARGIN, width - 2.0 * MARGIN - gutter, (width * 0.3).trunc());
        let legend_top = plot.far_corner().y + MARGIN + 2.0;
        let panel = Rect::new(left, MARGIN, width, legend_top + font.height() * self.series.len() as f64 - 2.0);
        surface.rounded_rect(&Style { pen: GRID, ..ink(PANEL) }, panel, Point::both(5.0));

        let y_of = |value: f64| plot.far_corner().y - (value - scale.low) / (scale.high - scale.low) * plot.size.y;
        for (value, label) in &ticks {
            let start = Point::new(plot.corner.x, y_of(*value).round());
            surface.line(&ink(GRID), start, start + Point::new(plot.size.x, 0.0));
            surface.text(&ink(LETTERING), start - Point::new(font.width(label) + 4.0, font.height() / 2.0), label);
        }
        for (index, (series, color)) in self.series.iter().zip(LINE_COLORS).enumerate() {
            let style = Style { pen_width: 1.4, ..ink(Color(color)) };
            let x_of = |index: usize| plot.corner.x + plot.size.x * index as f64 / (MAX_SAMPLES - 1) as f64;
            let points = series.samples.iter().enumerate().map(|(index, &value)| Point::new(x_of(index), y_of(value)));
            let path = Path { points: points.map(|point| point + Point::HALF).collect(), closed: false };
            surface.draw_path(&path, style.line_inks());

            let corner = Point::new(left + MARGIN, legend_top + font.height() * index as f64);
            let latest = series.samples.back().map_or(String::new(), |&value| format_number(value, 4));
            surface.text(&style, corner, &series.label.chars().take(MAX_LABEL_CHARS).collect::<String>());
            surface.text(&ink(LETTERING), Point::new(plot.far_corner().x - font.width(&latest), corner.y), &latest);
        }
    }
}

/// A range with round ends, so that its labels are short and do not change at every frame.
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    fn covering(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let magnitude = low.abs().max(high.abs());
        // A flat line, or one that only rounding errors disturb, is shown against its own size.
        let is_flat = high - low <= magnitude * 1e-6 + 1e-300;
        let margin = if !is_flat {
            0.0
        } else if magnitude > 1e-290 {
            magnitude / 10.0
        } else {
            1.0
        };
        let (low, high) = (low - margin, high + margin);
        let step = 10f64.powf(((high - low) / 2.0).log10().floor());
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step }
    }

    /// With enough digits to tell the ends and the middle apart.
    fn label(&self, value: f64) -> String {
        let range = self.high - self.low;
        let value = if value.abs() < range * 1e-9 { 0.0 } else { value };
        format_number(value, 4 + (value.abs() / range).log10() as usize)
    }
}

fn format_number(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if rounded == 0.0 || (1e-3..1e6).contains(&rounded.abs()) {
        format!("{}", rounded + 0.0)
    } else {
        format!("{rounded:e}")
    }
}
