//! Surfaces to and from the bytes of image files.

use std::fmt;
use std::io::Cursor;

use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::bitmap::Bitmap;
use super::{Color, Point, Surface, TooLarge};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Bmp,
    Jpeg,
}

impl Format {
    /// From a file's ending, in either case.
    pub fn named(name: &str) -> Option<Format> {
        match name.to_lowercase().as_str() {
            "png" => Some(Format::Png),
            "bmp" => Some(Format::Bmp),
            "jpg" | "jpeg" => Some(Format::Jpeg),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub enum CodecError {
    TooLarge(TooLarge),
    UnknownFormat,
    Invalid(ImageError),
}

impl From<ImageError> for CodecError {
    fn from(error: ImageError) -> Self {
        if matches!(error, ImageError::Limits(_)) { Self::TooLarge(TooLarge) } else { Self::Invalid(error) }
    }
}

impl fmt::Display for CodecError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge(error) => error.fmt(formatter),
            Self::UnknownFormat => formatter.write_str("it is not a PNG, JPEG, GIF or BMP image"),
            Self::Invalid(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for CodecError {}

impl Surface {
    /// Reads a PNG, JPEG, BMP or the first frame of a GIF.
    pub fn decode(bytes: &[u8]) -> Result<Self, CodecError> {
        let format =
            image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).ok_or(CodecError::UnknownFormat)?;
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
        let (width, height) = decoder.dimensions();
        let blank = Bitmap::sized(Point::new(width.into(), height.into())).map_err(CodecError::TooLarge)?;
        let image = DynamicImage::from_decoder(decoder)?.into_rgba8();
        Ok(Self::from_bitmap(blank.filled_with(|x, y| {
            let [red, green, blue, alpha] = image.get_pixel(x as u32, y as u32).0;
            Color::rgba(red, green, blue, alpha).premultiplied()
        })))
    }

    /// Only PNG keeps transparency. In the others it becomes black.
    pub fn encode(&mut self, format: Format) -> Result<Vec<u8>, CodecError> {
        let (width, height) = (self.width() as u32, self.height() as u32);
        let pixels = self.bitmap().rows().flatten().copied();
        let (samples, layout): (Vec<u8>, _) = if format == Format::Png {
            let colors = pixels.map(Color::from_premultiplied);
            (colors.flat_map(|color| color.0.rotate_left(8).to_be_bytes()).collect(), ExtendedColorType::Rgba8)
        } else {
            (
                pixels.map(Color).flat_map(|color| [color.red(), color.green(), color.blue()]).collect(),
                ExtendedColorType::Rgb8,
            )
        };
        let format = match format {
            Format::Png => ImageFormat::Png,
            Format::Bmp => ImageFormat::Bmp,
            Format::Jpeg => ImageFormat::Jpeg,
        };
        let mut file = Cursor::new(Vec::new());
        image::write_buffer_with_format(&mut file, &samples, width, height, layout, format)?;
        Ok(file.into_inner())
    }
}
