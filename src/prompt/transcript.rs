//! The lines that have worked, kept so that they make a program.

use crate::source::{self, SourceFile};
use crate::syntax::ast::Key;
use crate::syntax::layout::{self, Layout};
use crate::syntax::lexer::Token;
use crate::syntax::lines;

/// A statement, or a whole block.
struct Piece {
    text: String,
    defines: Option<Definition>,
    is_from_file: bool,
}

#[derive(PartialEq)]
enum Definition {
    Routine(Key),
    Class(Key),
}

#[derive(Default)]
pub struct Transcript {
    pieces: Vec<Piece>,
}

impl Transcript {
    pub fn add(&mut self, text: &str) {
        self.add_pieces(text, false);
    }

    /// Later lines may use the program that is run, so it stands in for the one that was run before.
    pub fn set_program(&mut self, text: &str) {
        self.pieces.retain(|piece| !piece.is_from_file);
        self.add_pieces(text, true);
    }

    /// A program can define a name only once, so a new definition takes the place of the old.
    fn add_pieces(&mut self, text: &str, is_from_file: bool) {
        let file = SourceFile::alone(&(source::with_plain_line_ends(text).trim_end().to_owned() + "\n"));
        for text in Layout::of(&file).outermost_pieces(&file.text) {
            let piece = Piece { text: text.to_owned(), defines: definition(text), is_from_file };
            let is_replaced = |old: &Piece| old.defines == piece.defines;
            match piece.defines.as_ref().and_then(|_| self.pieces.iter().position(is_replaced)) {
                Some(old) => self.pieces[old] = piece,
                None => self.pieces.push(piece),
            }
        }
    }

    pub fn text(&self) -> String {
        layout::reindent(&self.pieces.iter().map(|piece| piece.text.as_str()).collect::<String>())
    }
}

fn definition(piece: &str) -> Option<Definition> {
    let file = SourceFile::alone(piece.lines().next()?);
    match lines::split(&file, &|_| false).first()?.words[..] {
        [first, name, ..] if first.token == Token::Class => Some(Definition::Class(lines::key(&file, name))),
        [first, name, ..] if matches!(first.token, Token::Function | Token::Subroutine) => {
            Some(Definition::Routine(lines::key(&file, name)))
        }
        _ => None,
    }
}
