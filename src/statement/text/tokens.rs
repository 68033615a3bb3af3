//! Cuts the light markup into words and the parts of formulas.

use crate::statement::lexicon::Language;
use crate::statement::pattern::{head, pattern};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TokenKind {
    /// Prose, in lower case.
    Word(String),
    Name(String),
    Number(String),
    Sign(&'static str),
    /// Text that stands for itself, such as a grid's `#`.
    Literal(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    /// Whether no space stands before it.
    pub(crate) is_glued: bool,
    pub(crate) is_in_math: bool,
    /// Its first byte in the text.
    pub(crate) start: usize,
}

impl Token {
    /// Whether it would be part of a formula beside it.
    pub(crate) fn continues_a_formula(&self) -> bool {
        match &self.kind {
            TokenKind::Sign(sign) => {
                ["+", "*", "/", "%", "^", "_", "frac", "∑"].contains(sign) || RELATIONS.contains(sign)
            }
            TokenKind::Word(word) => {
                let is_command =
                    self.is_in_math && word.starts_with(|letter: char| letter.is_ascii_alphabetic());
                is_command && !JOINING_WORDS.contains(&&**word) || ["!", "√", "⁄", "img"].contains(&&**word)
            }
            _ => false,
        }
    }

    pub(crate) fn is_sign(&self, sign: &'static str) -> bool {
        self.kind == TokenKind::Sign(sign)
    }
}

/// Each sign, and its other spellings.
const SIGNS: &[(&str, &[&str])] = &[
    (
        "…",
        &[
            "...", ". . .", "\\dots", "\\ldots", "\\cdots", "\\vdots", "\\ddots", "\\dotsc", "\\dotsb", "⋯",
            "⋮", "..",
        ],
    ),
    ("≠", &["!=", "\\ne", "\\neq", "\\not=", "\\not ="]),
    ("≤", &["<=", "\\le", "\\leq", "\\leqq", "\\leqslant", "≦", "⩽"]),
    ("≥", &[">=", "\\ge", "\\geq", "\\geqq", "\\geqslant", "≧", "⩾"]),
    ("<", &["\\lt"]),
    (">", &["\\gt"]),
    ("=", &[]),
    ("∈", &["\\in"]),
    ("∑", &["\\sum", "\\Sigma", "Σ"]),
    ("*", &["\\times", "\\cdot", "×", "⋅", "·", "∗", "∙"]),
    ("—", &["---", "--", "–", "―"]),
    ("-", &["−", "‐"]),
    ("+", &[]),
    ("/", &[]),
    ("%", &["\\bmod"]),
    ("^", &[]),
    ("_", &[]),
    ("|", &["\\lvert", "\\rvert", "\\vert", "\\mid", "\\|", "∣"]),
    ("frac", &["\\frac", "\\dfrac", "\\tfrac"]),
    ("⌊", &["\\lfloor"]),
    ("⌋", &["\\rfloor"]),
    ("⦃", &["\\{", "\\lbrace"]),
    ("⦄", &["\\}", "\\rbrace"]),
    ("{", &[]),
    ("}", &[]),
    ("(", &[]),
    (")", &[]),
    ("[", &["\\lbrack"]),
    ("]", &["\\rbrack"]),
    (",", &["、"]),
    (";", &[]),
    (":", &[]),
    (".", &["。"]),
];

/// TeX that changes only how a formula looks.
const LOOKS: [&str; 14] = [
    "left",
    "right",
    "displaystyle",
    "limits",
    "quad",
    "qquad",
    "rm",
    "bf",
    "it",
    "big",
    "Big",
    "space",
    "enspace",
    "small",
];
const LETTER_COMMANDS: [&str; 8] = ["min", "max", "alpha", "beta", "gamma", "delta", "lambda", "ell"];
/// Words that occur within formulas.
const JOINING_WORDS: [&str; 14] = [
    "and",
    "or",
    "if",
    "for",
    "is",
    "all",
    "where",
    "then",
    "th",
    "rightarrow",
    "Rightarrow",
    "Longrightarrow",
    "implies",
    "forall",
];
pub(crate) const RELATIONS: [&str; 7] = ["≤", "<", "≥", ">", "=", "≠", "∈"];

/// How a statement's formulas are written.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    /// `a1` and `ai` have subscripts, as in text that was copied from a browser.
    pub(crate) has_flat_subscripts: bool,
    /// `105` may be a power.
    pub(crate) has_flat_powers: bool,
}

impl Notation {
    pub(crate) fn of(text: &str, had_tags: bool) -> Self {
        let is_pasted = !text.contains('$');
        Self {
            has_flat_subscripts: is_pasted && !text.contains('_'),
            has_flat_powers: is_pasted && !had_tags && !text.contains('^'),
        }
    }

    /// In a formula every run of letters is a name.
    pub(crate) fn tokens(self, text: &str, is_formula: bool) -> Vec<Token> {
        let mut lexer = Lexer {
            text,
            at: 0,
            notation: self,
            is_formula,
            is_english: Language::of(text) == Language::English,
            is_in_math: false,
            is_glued: false,
            tokens: Vec::new(),
        };
        while lexer.at < text.len() {
            lexer.step();
        }
        lexer.tokens
    }
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    notation: Notation,
    is_formula: bool,
    /// In any other language, `a` is no word.
    is_english: bool,
    is_in_math: bool,
    is_glued: bool,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn push(&mut self, kind: TokenKind, bytes: usize) {
        self.tokens.push(Token {
            kind,
            is_glued: self.is_glued,
            is_in_math: self.is_in_math,
            start: self.at,
        });
        self.at += bytes;
        self.is_glued = true;
    }

    fn skip(&mut self, bytes: usize) {
        self.at += bytes;
        self.is_glued = false;
    }

    fn step(&mut self) {
        let rest = self.rest();
        let first = rest.chars().next().unwrap_or_default();
        if first == '$' {
            self.is_in_math = !self.is_in_math;
            self.at += 1;
        } else if first.is_ascii_digit() {
            let digits = leading(rest, |letter| letter.is_ascii_digit()).len();
            let decimals = rest[digits..]
                .strip_prefix('.')
                .map_or("", |rest| leading(rest, |letter| letter.is_ascii_digit()));
            let length = if decimals.is_empty() { digits } else { digits + 1 + decimals.len() };
            self.push(TokenKind::Number(rest[..length].to_owned()), length);
        } else if first.is_ascii_alphabetic() {
            self.letters();
        } else if let Some((content, length)) = quotation(rest).filter(|_| first != '\'' || !self.is_glued) {
            let plural = pattern!(r"^['’]?s\b").find(head(&rest[length..])).map_or(0, |ending| ending.len());
            self.push(TokenKind::Literal(content), length + plural);
        } else if self.is_at_a_lone_symbol() {
            self.push(TokenKind::Literal(first.to_string()), 1);
        } else if first == '-' && pattern!(r"^-(th|st|nd|rd)\b").is_match(head(rest)) {
            self.push(TokenKind::Word("th".to_owned()), "-th".len());
        } else if let Some((sign, length)) = sign(rest) {
            self.push(TokenKind::Sign(sign), length);
        } else if first == '\\' {
            self.command(leading(&rest[1..], |letter| letter.is_ascii_alphabetic()));
        } else if first.is_whitespace() || first == '~' {
            self.skip(first.len_utf8());
        } else {
            let run = leading(rest, |letter| !letter.is_ascii() && letter.is_alphabetic());
            let length = run.len().max(first.len_utf8());
            self.push(TokenKind::Word(rest[..length].to_owned()), length);
        }
    }

    /// Pasted text has lost the quotes of `. is grass` and of `# (a wall)`.
    fn is_at_a_lone_symbol(&self) -> bool {
        let is_prose = !self.is_glued && !self.is_in_math && !self.is_formula;
        let rest = self.rest();
        is_prose
            && rest.starts_with(['.', '#', '@'])
            && pattern!(r"^.( \(?[a-z]{2}| ?[가-힣]($|[ ,])|[가-힣])").is_match(head(rest))
    }

    fn command(&mut self, name: &str) {
        if name.is_empty() {
            let is_space = self.rest()[1..].starts_with([',', ';', ':', '!', '\\']);
            self.skip(1 + usize::from(is_space));
        } else if LOOKS.contains(&name) {
            self.at += 1 + name.len();
        } else if LETTER_COMMANDS.contains(&name) {
            self.push(TokenKind::Name(name.to_owned()), 1 + name.len());
        } else {
            self.push(TokenKind::Word(name.to_owned()), 1 + name.len());
        }
    }

    fn last_is(&self, signs: &[&str]) -> bool {
        self.tokens
            .last()
            .is_some_and(|token| matches!(token.kind, TokenKind::Sign(sign) if signs.contains(&sign)))
    }

    fn letters(&mut self) {
        let rest = self.rest();
        let mut run = leading(rest, |letter| letter.is_ascii_alphabetic());
        let has_digits = run.len() == 1 && rest[1..].starts_with(|letter: char| letter.is_ascii_digit());
        let may_be_flat = self.notation.has_flat_subscripts
            || has_digits && !self.is_in_math && !self.is_formula && !self.last_is(&["_", "^"]);
        if may_be_flat && self.flat_subscript(run) {
            return;
        }
        // As in TeX, a bare subscript is one letter: `S_iS_j`.
        if self.last_is(&["_", "^"]) && rest[run.len()..].starts_with('_') {
            run = &run[..1];
        }
        let after = &rest[run.len()..];
        let is_name = if self.is_in_math || self.is_formula {
            !JOINING_WORDS.contains(&run) || after.starts_with('_')
        } else if self.is_english && ["a", "A", "I"].contains(&run) {
            !pattern!(r"^\s+[\w$`'\x22]").is_match(head(after))
                || pattern!(r"^ (and|is|are|of|[A-Z])\b").is_match(head(after))
        } else {
            let is_call = ["min", "max"].contains(&run) && after.starts_with(['(', '{']);
            let is_compared = run.len() <= 3
                && (after.starts_with(['≤', '<'])
                    || self.last_is(&["≤", "<"]) && (self.is_glued || after.starts_with([')', ','])));
            let is_short = run.len() == 1 || !self.is_english && run.len() == 2;
            is_short || after.starts_with('_') || self.last_is(&["_"]) || is_call || is_compared
        };
        if is_name {
            let is_primed = after.starts_with('\'') && self.is_in_math;
            self.push(
                TokenKind::Name(if is_primed { format!("{run}_prime") } else { run.to_owned() }),
                run.len() + usize::from(is_primed),
            );
        } else {
            let word = leading(rest, |letter| letter.is_ascii_alphabetic() || "-'’".contains(letter))
                .trim_end_matches(['-', '\'', '’']);
            self.push(TokenKind::Word(word.to_lowercase().replace('’', "'")), word.len());
        }
    }

    /// Takes such as `a1`, `ai`, `A1,2` or the `an−1` that ends a list, if that comes next.
    fn flat_subscript(&mut self, run: &str) -> bool {
        let rest = self.rest();
        let ends_a_list = self.tokens.iter().rev().take(2).any(|token| token.is_sign("…"));
        let is_in_a_format =
            self.is_formula || run.len() == 2 && run.chars().all(|letter| letter.is_ascii_uppercase());
        let flat = if ends_a_list || is_in_a_format {
            pattern!(r"^((?i:query|case|test)|[A-Za-z])(\d*[A-Za-z]?(?:[−+-]\d)?(?:,(?:\d+|[A-Za-z])\b)?)")
        } else {
            pattern!(r"^([A-Za-z])(\d+\b|[ij](?:,?j)?\b(?:[−+-]1\b)?)")
        };
        let Some(parts) = flat.captures(head(rest)).filter(|parts| parts[0].len() >= run.len()) else {
            return false;
        };
        if !parts[2].starts_with(|letter: char| letter.is_ascii_alphanumeric()) {
            return false;
        }
        self.push(TokenKind::Name(parts[1].to_owned()), 0);
        let plain = Notation { has_flat_subscripts: false, ..self.notation };
        for token in plain.tokens(&format!("_{{{}}}", &parts[2]), true) {
            self.push(token.kind, 0);
        }
        self.at += parts[0].len();
        true
    }
}

fn leading(text: &str, is_wanted: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|letter| !is_wanted(letter)).unwrap_or(text.len())]
}

/// The sign with which a text starts, and its length there.
fn sign(text: &str) -> Option<(&'static str, usize)> {
    let starts = |spelling: &&str| {
        let is_command = spelling.ends_with(|letter: char| letter.is_ascii_alphabetic());
        text.strip_prefix(spelling)
            .is_some_and(|rest| !is_command || !rest.starts_with(|letter: char| letter.is_ascii_alphabetic()))
    };
    SIGNS.iter().find_map(|&(sign, spellings)| {
        Some((sign, spellings.iter().copied().chain([sign]).find(starts)?.len()))
    })
}

/// The content of a short quotation with which a text starts, and the quotation's length.
fn quotation(text: &str) -> Option<(String, usize)> {
    const QUOTES: [(&str, &str); 8] =
        [("``", "''"), ("`", "`"), ("`", "'"), ("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’"), ("«", "»")];
    QUOTES.iter().find_map(|(open, close)| {
        let (content, _) = head(text.strip_prefix(open)?).split_once(close)?;
        let plain = content.replace(['`', '$'], "").replace("\\#", "#");
        let plain = plain.trim();
        let plain = plain
            .strip_prefix(['\'', '"'])
            .and_then(|inner| inner.strip_suffix(['\'', '"']))
            .unwrap_or(plain);
        Some((plain.to_owned(), open.len() + content.len() + close.len()))
    })
}
