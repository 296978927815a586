//! Explains a line that the grammar could not read. Each rule knows one kind of mistake; the first that fits wins.

use super::{did_you_mean, for_statement};
use crate::diagnostic::{Diagnostic, shortened};
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{BinaryOp, Comparison, Key};
use crate::syntax::lexer::{self, KEYWORDS, Lexeme, Token};
use crate::syntax::lines;

struct Line<'a> {
    file: &'a SourceFile,
    words: &'a [Lexeme],
    /// The first word that made no sense, or one past the last.
    at: usize,
    /// The first word of the statement that it is in.
    start: usize,
    is_command: &'a dyn Fn(&str) -> bool,
}

type Found = Option<Diagnostic>;

pub fn explain_line(file: &SourceFile, words: &[Lexeme], at: usize, is_command: &dyn Fn(&str) -> bool) -> Diagnostic {
    let is_first = |index: usize| index == 0 || words[index - 1].token.separates();
    let start = (0..=at.min(words.len() - 1)).rev().find(|&index| is_first(index)).unwrap_or(0);
    let line = Line { file, words, at, start, is_command };
    let rules = [
        Line::foreign_comment,
        Line::unknown_first_word,
        Line::open_quote,
        Line::foreign_block,
        Line::reserved_name,
        Line::foreign_sign,
        Line::stray_character,
        Line::loop_heading,
        Line::brackets,
        Line::condition,
        Line::definition,
        Line::statement_form,
        Line::comma,
        Line::missing_operator,
        Line::missing_value,
    ];
    rules.iter().find_map(|rule| rule(&line)).unwrap_or_else(|| match words.get(at) {
        Some(word) => Diagnostic::error(word.span, format!("`{}` does not make sense here", line.text(at)))
            .hint("look for something missing just before it; each statement needs its own line, or a `:` before it"),
        None => Diagnostic::error(line.span(at), "this line stops before it is complete"),
    })
}

impl Line<'_> {
    fn token(&self, index: usize) -> Token {
        self.words.get(index).map_or(Token::Newline, |word| word.token)
    }

    fn before(&self) -> Token {
        self.token(self.at.wrapping_sub(1))
    }

    fn span(&self, index: usize) -> Span {
        self.words.get(index).map_or_else(|| self.words[self.words.len() - 1].span.after(), |word| word.span)
    }

    fn text(&self, index: usize) -> String {
        shortened(self.file.slice(self.span(index)))
    }

    fn key(&self, index: usize) -> Key {
        self.words.get(index).map(|&word| lines::key(self.file, word)).unwrap_or_default()
    }

    /// The source from this word to the end of the file.
    fn rest(&self, index: usize) -> &str {
        &self.file.text[self.file.range(self.span(index)).start..]
    }

    fn touches_next(&self, index: usize) -> bool {
        index + 1 < self.words.len() && self.span(index).end == self.span(index + 1).start
    }

    fn has(&self, token: Token) -> bool {
        self.words[self.start..].iter().any(|word| word.token == token)
    }

    fn say(&self, index: usize, message: impl Into<String>, hint: impl Into<String>) -> Found {
        Some(Diagnostic::error(self.span(index), message).hint(hint))
    }

    /// The word at which one of these signs begins, if that is where the trouble is.
    fn sign_here(&self, sign: &str) -> Option<usize> {
        [self.at.wrapping_sub(1), self.at]
            .into_iter()
            .find(|&index| index < self.words.len() && self.rest(index).starts_with(sign))
    }

    fn foreign_comment(&self) -> Found {
        let is_apostrophe = |&index: &usize| self.token(index) != Token::Text || index == self.start;
        let apostrophe = self
            .sign_here("'")
            .filter(is_apostrophe)
            .filter(|&index| index == self.start || self.token(index - 1).ends_operand());
        let slashes = self.sign_here("//").filter(|&index| index == self.start || self.words.len() > index + 2);
        let dashes = self.sign_here("--").filter(|&index| index == 0 && self.words.len() > 2);
        let index = slashes.or(self.sign_here("/*")).or(apostrophe).or(dashes).or(self.sign_here("\"\"\""))?;
        let is_division = slashes.is_some_and(|index| {
            index > self.start && (self.token(index + 2) == Token::Number || self.words.len() == index + 3)
        });
        let or_division = if is_division { "; to divide and drop the fraction, use `\\`" } else { "" };
        self.say(index, "this is not how a comment starts in BASIC", format!("start a comment with `#`{or_division}"))
    }

    fn unknown_first_word(&self) -> Found {
        let (first, key, text) = (self.token(self.start), self.key(self.start), self.text(self.start));
        if first == Token::Number
            && self.start == 0
            && self.words.len() > 1
            && !self.touches_next(0)
            && self.token(1) != Token::Equals
        {
            return self.say(
                0,
                "lines are not numbered in this BASIC",
                "remove the number; to jump somewhere, put a label such as `start:` there",
            );
        }
        if first != Token::Command || (self.is_command)(&key) {
            return None;
        }
        let statements = KEYWORDS.iter().map(|(keyword, _)| *keyword).chain(["elseif", "class", "field"]);
        let lost_if = (self.has(Token::Then) || self.has(Token::BlockThen))
            .then(|| "a line with `then` starts with `if`".to_owned());
        let lost_for = self.has(Token::To).then(|| "a counting loop starts with `for`".to_owned());
        let hint = for_statement(&key).or_else(|| did_you_mean(&key, statements)).or(lost_if).or(lost_for);
        if hint.is_none()
            && matches!(
                self.token(self.start + 1),
                Token::Minus | Token::Plus | Token::Star | Token::Slash | Token::Compare(_)
            )
        {
            return None;
        }
        let hint = hint.or_else(|| {
            (self.token(self.at) == Token::Name)
                .then(|| "if this is a note for the reader, start it with `#`".to_owned())
        });
        hint.and_then(|hint| self.say(self.start, format!("there is no statement called `{text}`"), hint))
    }

    fn open_quote(&self) -> Found {
        let is_quote = |&index: &usize| {
            self.token(index) == Token::Stray && self.rest(index).starts_with(['"', '\'', '“', '”', '„', '‘', '’'])
        };
        let index = (0..self.words.len()).find(is_quote)?;
        let is_last = index + 1 == self.words.len() || self.words[..index].iter().any(|word| word.token == Token::Text);
        if is_last && self.token(index.wrapping_sub(1)) != Token::Print {
            return self.say(
                index,
                "this quotation mark has no partner",
                "text needs a `\"` at each end; to put one inside, use `'` round the whole text",
            );
        }
        self.say(
            index,
            "this text has no closing quotation mark",
            "add a `\"` at its end; text cannot run on to the next line",
        )
    }

    fn foreign_block(&self) -> Found {
        let last = self.words.len() - 1;
        let opens = self.token(last) == Token::OpenCurly
            && last > 0
            && !matches!(self.token(last - 1), Token::Equals | Token::Comma);
        let index = if self.token(0) == Token::CloseCurly || self.token(0) == Token::OpenCurly && last == 0 {
            0
        } else {
            opens.then_some(last)?
        };
        let hint = match self.token(0) {
            Token::If | Token::Else | Token::ElseIf => "write `if ... then`, then the lines, then `end if`",
            Token::While => "leave out the brace, and finish the loop with `end while`",
            Token::For => "write `for i = 1 to 10`, then the lines, then `next i`",
            Token::Function => "leave out the brace, and finish with `end function`",
            Token::Class => "leave out the brace, and finish with `end class`",
            _ => "a block ends with words: `end if`, `end while`, `next`, `end function`",
        };
        self.say(index, "braces make lists and vectors in BASIC, not blocks", hint)
    }

    fn reserved_name(&self) -> Found {
        let is_reserved = |index: usize| {
            index < self.words.len() && self.token(index) != Token::Name && lexer::keyword(&self.key(index)).is_some()
        };
        let is_assigned = |index: usize| {
            matches!(self.token(index + 1), Token::Equals | Token::Update(_) | Token::StepAfter(_) | Token::Dot)
        };
        let is_declared = matches!(
            self.before(),
            Token::For
                | Token::ForEach
                | Token::Dim
                | Token::Global
                | Token::Function
                | Token::Subroutine
                | Token::Field
                | Token::Class
                | Token::Let
        );
        let in_list =
            matches!(self.token(self.start), Token::Function | Token::Subroutine | Token::Field | Token::Global)
                && matches!(self.before(), Token::OpenRound | Token::Comma);
        let is_operand =
            matches!(self.token(self.at), Token::Step | Token::Next | Token::End | Token::Case | Token::To)
                && !self.before().ends_operand()
                && self.at > self.start
                && !self.token(self.at + 1).starts_operand();
        let index = match () {
            () if is_reserved(self.start) && is_assigned(self.start) => self.start,
            () if is_reserved(self.at) && (is_declared || in_list || is_operand) => self.at,
            () => return None,
        };
        let word = self.key(index);
        let hint = match self.token(index) {
            Token::Print if index == self.start => "to show something, leave out the `=`: `print \"Hello\"`".to_owned(),
            Token::Return if index == self.start => "to give a result, leave out the `=`: `return value`".to_owned(),
            Token::For if index == self.start => "name a counter first: `for i = 1 to 10`".to_owned(),
            _ => format!("choose another name, such as `my_{word}`"),
        };
        self.say(index, format!("`{word}` is a reserved word, so it cannot be a name"), hint)
    }

    fn foreign_sign(&self) -> Found {
        const SIGNS: &[(&str, &str)] = &[
            ("&&", "write `and`"),
            ("||", "write `or`"),
            ("===", "write `=`"),
            ("!==", "write `<>`"),
            ("**", "write a power with `^`, as in `x ^ 2`"),
            ("//", "to divide and drop the fraction, use `\\`; a comment starts with `#`"),
            ("=>", "\"greater than or equal\" is `>=`"),
            ("=<", "\"less than or equal\" is `<=`"),
            ("><", "\"not equal\" is `<>`"),
            ("=!", "\"not equal\" is `<>`"),
            ("^=", "write it in full, as in `x = x ^ 2`"),
            ("%=", "write it in full, as in `x = x % 2`"),
            ("\\=", "write it in full, as in `x = x \\ 2`"),
            (":=", "write `=`"),
            ("!", "write `not`"),
            ("²", "write `^ 2`"),
            ("³", "write `^ 3`"),
            ("√", "write `sqrt(x)`"),
            ("°", "angles are in radians, so write `radians(90)`"),
            ("`", "put text in quotation marks: `\"like this\"`"),
            ("?", "choose between two values with `if ... then ... else`"),
        ];
        let (sign, hint, index) = SIGNS.iter().find_map(|&(sign, hint)| Some((sign, hint, self.sign_here(sign)?)))?;
        if sign == "!" && self.token(index) != Token::Stray
            || sign == "?" && !self.token(index.wrapping_sub(1)).ends_operand()
        {
            return None;
        }
        if self.token(self.start) == Token::Print && matches!(sign, "!" | "?") && index + 1 == self.words.len() {
            return self.unquoted_words();
        }
        let span = Span::new(self.span(index).start, self.span(index).start + sign.len() as u32);
        Some(Diagnostic::error(span, format!("BASIC has no `{sign}` here")).hint(hint))
    }

    fn stray_character(&self) -> Found {
        let character = self.rest(self.at).chars().next().filter(|_| self.token(self.at) == Token::Stray)?;
        let shown = if character.is_control() {
            format!("the unseen character U+{:04X}", character as u32)
        } else {
            format!("`{character}`")
        };
        let hint = match character {
            '_' => "a name starts with a letter",
            '$' | '£' | '€' => "leave the money sign out of a number, and put it in the text that you print",
            _ => "remove it, or put it inside quotation marks if it is text",
        };
        self.say(self.at, format!("{shown} has no meaning here"), hint)
    }

    fn loop_heading(&self) -> Found {
        const COUNT: &str = "a counting loop is written `for i = 1 to 10`, with `step 2` after it if you need one";
        let second = self.token(self.start + 1);
        match self.token(self.start) {
            Token::For
                if self.has(Token::In) && self.words.iter().any(|&word| lines::key(self.file, word) == "range") =>
            {
                self.say(
                    self.start,
                    "BASIC has no `range`",
                    "count with `for i = 0 to n - 1`, and finish the loop with `next i`",
                )
            }
            Token::For if self.token(self.start + 2) == Token::In => self.say(
                self.start,
                "this `for` needs the word `each`",
                format!("write `for each {} in ...`, or count with `for i = 1 to 10`", self.text(self.start + 1)),
            ),
            Token::For if second == Token::OpenRound || self.has(Token::Semicolon) => {
                self.say(self.start, "this is how other languages write a `for` loop", COUNT)
            }
            Token::For if self.token(self.start + 2) != Token::Equals => {
                self.say(self.at, "a `for` needs a counter, then `=` and its first value", COUNT)
            }
            Token::For if !self.has(Token::To) => self.say(self.at, "this `for` is missing the word `to`", COUNT),
            Token::For
                if self.before().ends_operand()
                    && (self.token(self.at) == Token::Comma
                        || self.token(self.at) == Token::Name && self.at + 2 == self.words.len()) =>
            {
                self.say(self.at, "the size of each step comes after the word `step`", COUNT)
            }
            Token::ForEach if !self.has(Token::In) => {
                self.say(self.at, "this `for each` is missing the word `in`", "write `for each item in list`")
            }
            Token::While | Token::For | Token::ForEach
                if matches!(self.token(self.at), Token::Do | Token::Then | Token::BlockThen) =>
            {
                self.say(self.at, format!("a loop needs no `{}`", self.key(self.at)), "remove it")
            }
            Token::Do if matches!(second, Token::While | Token::Until) => self.say(
                self.start + 1,
                "`do` stands alone on its line",
                "write `while condition` ... `end while`, or `do` ... `until condition`",
            ),
            Token::Next if self.token(self.at) == Token::Comma => {
                self.say(self.at, "each loop needs its own `next`", "write one `next` a line, the inner loop's first")
            }
            _ => None,
        }
    }

    fn brackets(&self) -> Found {
        let partner = |token: Token| match token {
            Token::OpenRound => (Token::CloseRound, ")"),
            Token::OpenSquare => (Token::CloseSquare, "]"),
            _ => (Token::CloseCurly, "}"),
        };
        let mut open = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            if word.token.opens_bracket() {
                open.push(index);
            } else if word.token.closes_bracket() {
                let Some(opener) = open.pop() else {
                    return self.say(
                        index,
                        format!("this `{}` has no opening bracket", self.text(index)),
                        "remove it, or add the bracket that it should close",
                    );
                };
                let (wanted, sign) = partner(self.token(opener));
                if word.token != wanted {
                    let error = self.say(
                        index,
                        format!("a closing `{sign}` is needed before this `{}`", self.text(index)),
                        "brackets go in pairs: `( )`, `[ ]` and `{ }`",
                    );
                    return error.map(|error| error.related(self.span(opener), "to close this bracket"));
                }
            }
        }
        if let Some(&opener) = open.last() {
            let hint = match self.token(self.words.len() - 1) {
                Token::Comma if self.token(opener) != Token::OpenCurly => {
                    "a statement stays on one line; only a `{...}` list may go on to the next".to_owned()
                }
                _ => format!("add a closing `{}`", partner(self.token(opener)).1),
            };
            return self.say(opener, format!("this bracket `{}` is never closed", self.text(opener)), hint);
        }
        let is_literal = self.token(self.at) == Token::OpenSquare && !self.before().ends_operand();
        is_literal.then(|| {
            self.say(
                self.at,
                "square brackets pick an item; they do not make a list",
                "write a list or a vector in braces: `{1, 2, 3}`",
            )
        })?
    }

    fn condition(&self) -> Found {
        let first = self.token(self.start);
        let is_if = matches!(first, Token::If | Token::ElseIf);
        let has_then = self.has(Token::Then) || self.has(Token::BlockThen);
        match (self.before(), self.token(self.at)) {
            (Token::And | Token::Or, Token::Compare(_) | Token::Equals) => self.say(
                self.at,
                "each side of `and` and `or` needs a whole comparison",
                "name the variable again, as in `x > 1 and x < 5`",
            ),
            (Token::Case, Token::Compare(_) | Token::Equals) => {
                self.say(self.at, "a `case` needs a whole condition", "name the variable, as in `case x > 5`")
            }
            (_, Token::Not) if self.before().ends_operand() => self.say(
                self.at,
                "`not` goes before a whole condition",
                "write `a <> b` for \"is not\", or `not (x in list)`",
            ),
            (before, Token::Name) if before.ends_operand() && self.key(self.at) == "is" => {
                self.say(self.at, "BASIC compares with signs, not with `is`", "write `=` or `<>`")
            }
            (before, found) if is_if && !has_then && before.ends_operand() => {
                let slip = did_you_mean(&self.key(self.at), ["then"]).filter(|_| found == Token::Name);
                let hint = slip.unwrap_or_else(|| match found {
                    Token::Colon => "write `then` in place of the `:`, and finish the block with `end if`".to_owned(),
                    _ => "write `then` straight after the condition, on the same line".to_owned(),
                });
                self.say(self.at, "this `if` is missing its `then`", hint)
            }
            (_, Token::Then | Token::BlockThen) if !is_if => self.say(
                self.at,
                "this `then` has no `if` before it",
                "write `if condition then` on one line, or `else if condition then`",
            ),
            _ => None,
        }
    }

    fn definition(&self) -> Found {
        let (word, name) = (self.key(self.start), self.text(self.start + 1));
        match self.token(self.start) {
            Token::Function | Token::Subroutine if self.at == self.start + 2 && self.token(self.at) != Token::Name => {
                self.say(
                    self.at,
                    format!("a {word}'s name needs brackets after it"),
                    format!("write `{word} {name}()`, with any parameters inside them"),
                )
            }
            Token::Function | Token::Subroutine | Token::Dim | Token::Field
                if self.key(self.at) == "as" || self.key(self.at.wrapping_sub(1)) == "as" =>
            {
                self.say(
                    self.at,
                    "variables have no types, so there is no need to declare one",
                    "leave out `as ...`; a variable starts when you give it a value, as in `age = 0`",
                )
            }
            Token::Function | Token::Subroutine => self.say(
                self.at,
                format!("a {word} starts with a one-word name and a list of parameter names"),
                format!("write it like `{word} area(width, height)`"),
            ),
            Token::Class => self.say(
                self.at,
                "a class starts with just its name; there is no inheritance",
                format!("write `class {name}`, and list its fields on `field` lines below"),
            ),
            Token::Global if self.token(self.at) == Token::Equals => self.say(
                self.at,
                "`global` only lists names",
                format!("write `global {name}`, then `{name} = ...` on the next line"),
            ),
            _ => None,
        }
    }

    fn statement_form(&self) -> Found {
        let (first, found) = (self.token(self.start), self.token(self.at));
        match (first, found) {
            (Token::End, _) if self.at == self.start + 1 => {
                let closers = ["if", "while", "function", "subroutine", "case", "class", "try"];
                let hint = for_statement(&format!("end{}", self.key(self.at)))
                    .or_else(|| did_you_mean(&self.key(self.at), closers));
                let hint = hint.unwrap_or_else(|| {
                    "blocks end with `end if`, `end while`, `next`, `until`, `end function` and so on".to_owned()
                });
                self.say(self.at, format!("there is no `end {}`", self.text(self.at)), hint)
            }
            (Token::Goto | Token::Gosub, _) => self.say(
                self.at,
                "a jump goes to a label, which is a name",
                "mark the place with a line such as `start:`, then write `goto start`",
            ),
            (Token::Include, _) => {
                self.say(self.at, "`include` needs a file's name in quotation marks", "write `include \"file.kbs\"`")
            }
            (_, Token::LastSemicolon) => self.say(
                self.at,
                "a line needs no `;` at its end",
                "remove it; only `print` uses one, to stay on the same line",
            ),
            (_, Token::Input(_)) if self.at > self.start => {
                self.say(self.at, "`input` is a statement, and gives no value", "write `input \"Question? \", answer`")
            }
            (Token::Command, Token::Compare(Comparison::Equal)) if self.at == self.start + 1 => {
                self.say(self.at, "`==` compares two values; it does not store one", "to set the variable, use one `=`")
            }
            (Token::Command, Token::Comma) if self.at == self.start + 1 && self.has(Token::Equals) => {
                self.say(self.at, "only one variable can be set at a time", "write `x = 1 : y = 2`")
            }
            (Token::Command, Token::Star | Token::Slash | Token::Caret | Token::Compare(_) | Token::Mod)
            | (Token::Name, Token::Plus | Token::Minus | Token::Star | Token::Slash)
                if !self.words[self.start..self.at]
                    .iter()
                    .any(|word| matches!(word.token, Token::Equals | Token::Update(_)))
                    && self.before().ends_operand()
                    || self.at == self.start + 1 =>
            {
                self.say(
                    self.start,
                    "this works something out, but does nothing with the answer",
                    "store it, as in `x = x * 2`, or show it with `print`",
                )
            }
            (Token::Number | Token::Text | Token::OpenRound | Token::OpenCurly, _)
                if self.at <= self.start + 1 || self.token(self.at).starts_operand() && self.at == self.start =>
            {
                self.say(
                    self.start,
                    "a line cannot start with a value",
                    "show it with `print`, or store it with `name = value`",
                )
            }
            _ => None,
        }
    }

    fn comma(&self) -> Found {
        if self.token(self.at) == Token::Dot && self.before() == Token::Number
            || self.before() == Token::Dot && self.token(self.at.wrapping_sub(2)) == Token::Number
        {
            return self.say(self.at, "a decimal point needs a digit after it", "write `5` or `5.0`");
        }
        if self.token(self.at) != Token::Comma || !self.before().ends_operand() {
            return None;
        }
        let (whole, fraction) = (self.text(self.at - 1), self.text(self.at + 1));
        if self.before() == Token::Number && self.token(self.at + 1) == Token::Number && self.touches_next(self.at) {
            let thousands = if fraction.len() == 3 {
                format!(", or `{whole}{fraction}` if you mean thousands")
            } else {
                String::new()
            };
            return self.say(
                self.at,
                "a number cannot have a comma in it",
                format!("use a dot for the decimal point: `{whole}.{fraction}`{thousands}"),
            );
        }
        let is_stored =
            self.token(self.start) == Token::Return || self.has(Token::Equals) && self.token(self.start) == Token::Name;
        is_stored.then(|| {
            self.say(
                self.at,
                "there can be only one value here",
                "put several values in braces to make a list or a vector, `{1, 2}`, or join text with `+`",
            )
        })?
    }

    fn unquoted_words(&self) -> Found {
        let span = self.span(self.start + 1).to(self.span(self.words.len() - 1));
        let hint =
            format!("to print these words, put them in quotation marks: `\"{}\"`", shortened(self.file.slice(span)));
        Some(Diagnostic::error(span, "without quotation marks, these words are taken for variables").hint(hint))
    }

    fn missing_operator(&self) -> Found {
        let (before, found) = (self.before(), self.token(self.at));
        if !before.ends_operand() || !found.starts_operand() {
            return None;
        }
        let (left, right) = (self.text(self.at - 1), self.text(self.at));
        let is_listing = matches!(self.token(self.start), Token::Command | Token::Input(_)) || self.is_inside_list();
        let all_words = self.words[self.start + 1..]
            .iter()
            .all(|word| !matches!(word.token, Token::Text | Token::OpenRound | Token::Equals));
        match (before, found) {
            (Token::Name, Token::Text) if left == "f" && self.touches_next(self.at - 1) => {
                self.say(self.at - 1, "BASIC has no f-strings", "join the pieces with `+`, as in `\"Score: \" + score`")
            }
            (Token::Number | Token::CloseRound, Token::Name | Token::OpenRound) if self.touches_next(self.at - 1) => {
                self.say(
                    self.at,
                    "a multiplication needs its sign in BASIC",
                    format!("put `*` between them: `{left} * {right}`"),
                )
            }
            (Token::Name | Token::Number, Token::Name | Token::Number)
                if self.token(self.start) == Token::Print && all_words && self.token(self.start + 1) == Token::Name =>
            {
                self.unquoted_words()
            }
            _ if is_listing => {
                self.say(self.at, "a comma is missing between these values", format!("write `{left}, {right}`"))
            }
            (Token::Text, _) | (_, Token::Text) => self.say(
                self.at,
                "something must join these two pieces",
                format!("put `+` or `;` between them: `{left} + {right}`"),
            ),
            (Token::Number, Token::Name) if right == "x" => {
                self.say(self.at, "`x` is a name, not a times sign", "multiply with `*`")
            }
            (Token::Name, Token::Name)
                if self.at + 1 == self.words.len() && self.token(self.at - 2) == Token::Equals =>
            {
                self.say(
                    self.at,
                    "these two words need something between them",
                    "put text in quotation marks; a name cannot have a blank in it",
                )
            }
            _ => self.say(
                self.at,
                format!("something is missing between `{left}` and `{right}`"),
                "put an operator such as `+` or `*` there, or start a new line",
            ),
        }
    }

    fn is_inside_list(&self) -> bool {
        let mut open = Vec::new();
        for index in self.start..self.at {
            match self.token(index) {
                Token::OpenRound => open.push(self.token(index.wrapping_sub(1)) == Token::Name),
                token if token.opens_bracket() => open.push(true),
                token if token.closes_bracket() => drop(open.pop()),
                _ => {}
            }
        }
        open.last() == Some(&true)
    }

    fn missing_value(&self) -> Found {
        let (before, found) = (self.before(), self.token(self.at));
        if self.at == self.start || before.ends_operand() {
            return None;
        }
        let sign = self.text(self.at - 1);
        let hint = match (before, found) {
            (Token::Comma, Token::Newline) if self.token(self.start) == Token::Print => {
                "remove the comma; to stay on the same line, end with `;`".to_owned()
            }
            (Token::Comma, _) => "put a value there, or remove the comma".to_owned(),
            (Token::Dot, _) => {
                return self.say(
                    self.at,
                    "a name must follow the dot",
                    "write the part or field that you want, as in `pos.x`",
                );
            }
            (Token::Command, Token::Comma) => {
                return self.say(self.at, "no comma goes before the first value", "remove it");
            }
            (Token::Plus | Token::Minus | Token::Star | Token::Slash, Token::Equals) => {
                format!("write `{sign}=` with no blank inside it")
            }
            (Token::Compare(_), Token::Equals) => format!("write `{sign}=` with no blank inside it"),
            (Token::StepBefore(op), _) => format!("write `name{}`", if op == BinaryOp::Add { "++" } else { "--" }),
            (
                Token::Close(_)
                | Token::Do
                | Token::Try
                | Token::Catch
                | Token::BeginCase
                | Token::Exit(_)
                | Token::Continue(_),
                _,
            ) => {
                return self.say(
                    self.at,
                    format!("nothing may follow `{sign}`"),
                    "remove the rest, or move it to the next line",
                );
            }
            (_, Token::Newline) => "finish it on this line; a statement cannot go on to the next".to_owned(),
            _ => "put a number, a name or some text there".to_owned(),
        };
        self.say(self.at, format!("a value is missing after `{sign}`"), hint)
    }
}
