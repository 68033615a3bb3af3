//! Sentences, each as a skeleton of words in which formulas and literals are numbered pieces.

use super::formula::{Chain, Formulas};
use super::term::Term;
use super::tokens::{Notation, Token, TokenKind};
use crate::statement::lexicon::{Language, Lexicon};
use crate::statement::pattern::{head, on_one_line, pattern};

/// Longer sentences are only listed, since patterns take time in proportion.
const MAX_TOKENS: usize = 400;

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Terms(Vec<Term>),
    Chain(Chain),
    Literal(String),
}

impl Piece {
    pub(crate) fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Terms(terms) => terms.iter().collect(),
            Self::Chain(chain) => chain.terms().collect(),
            Self::Literal(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sentence {
    /// As the statement has it.
    pub(crate) text: String,
    /// Such as `the first line contains T0 ( C1 )`.
    pub(crate) skeleton: String,
    pub(crate) pieces: Vec<Piece>,
    language: Language,
    /// If so, it has no pieces.
    pub(crate) is_too_long: bool,
    /// Whether a comparison stops short of the formula that it is in, as at `\sqrt` in `k ≤ 2\sqrt{n}`.
    pub(crate) has_unread_formula: bool,
    /// Each number that may be a power, and how it was read.
    pub(crate) guesses: Vec<String>,
}

/// Prose, cut at its full stops.
pub(crate) fn sentences(text: &str, notation: Notation) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let prose = pattern!(r"(?s)```.*?```|(?m:^>[^\n]*)").replace_all(text, "\n\n");
    for paragraph in pattern!(r"(?:\n|^)\s*(?:[-*•] +)+|\n\s*\n").split(&prose) {
        let tokens = notation.tokens(paragraph, false);
        let mut first = 0;
        for last in sentence_ends(paragraph, &tokens) {
            let start = with_dollar(paragraph, tokens[first].start);
            let end = tokens.get(last + 1).map_or(paragraph.len(), |next| with_dollar(paragraph, next.start));
            let text = &paragraph[start..end.max(tokens[last].start)];
            sentences.push(Sentence::of(text, &tokens[first..=last], notation));
            first = last + 1;
        }
    }
    sentences
}

/// The index of each sentence's last token. Bounds in brackets after a full stop belong to the sentence before.
fn sentence_ends(paragraph: &str, tokens: &[Token]) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let bracketed = if token.is_sign(".") { bracketed_bounds(&tokens[index + 1..]) } else { 0 };
        index += bracketed;
        if bracketed > 0 || is_full_stop(paragraph, token) || index + 1 == tokens.len() {
            ends.push(index);
        }
        index += 1;
    }
    ends
}

fn is_full_stop(paragraph: &str, token: &Token) -> bool {
    let (before, after) = paragraph.split_at(token.start);
    let follows_a_script = before.ends_with(|letter: char| !letter.is_ascii() && letter.is_alphabetic());
    token.is_sign(".")
        && !pattern!(r"\b(i\. ?e|e\. ?g)$").is_match(tail(before))
        && (follows_a_script || pattern!(r"^\.\s*[A-Z$`가-힣]|^。").is_match(head(after)))
}

/// How many tokens the comparisons in brackets take with which these start.
fn bracketed_bounds(tokens: &[Token]) -> usize {
    let (mut depth, mut compares) = (0, false);
    for (index, token) in tokens.iter().enumerate().take(MAX_TOKENS) {
        depth += i32::from(token.is_sign("(")) - i32::from(token.is_sign(")"));
        compares |= token.is_sign("≤") || token.is_sign("<");
        if depth <= 0 {
            return if compares { index + 1 } else { 0 };
        }
    }
    0
}

/// The last few letters.
fn tail(text: &str) -> &str {
    text.char_indices().nth_back(5).map_or(text, |(start, _)| &text[start..])
}

/// A token's first byte, or the `$` that opens a formula just before it.
fn with_dollar(text: &str, start: usize) -> usize {
    if start < text.len() && text[..start].ends_with('$') { start - 1 } else { start }
}

/// A list of constraints, of which each item is taken whole.
pub(crate) fn items(text: &str, notation: Notation) -> Vec<Sentence> {
    let bullet = pattern!(r"(?m)(?:^\s*|- )(?:[-*•・] +)+");
    let items: Vec<&str> =
        if bullet.is_match(text) { bullet.split(text).collect() } else { text.lines().collect() };
    let filled = items.into_iter().filter(|item| !item.trim().is_empty());
    filled.map(|item| Sentence::of(item, &notation.tokens(item, false), notation)).collect()
}

impl Sentence {
    fn of(text: &str, tokens: &[Token], notation: Notation) -> Self {
        let mut text = on_one_line(text);
        // In HTML each letter was a formula of its own.
        if text.contains("{$") || text.contains("$_{") {
            text = text.replace('$', "");
        }
        let mut sentence = Self {
            language: Language::of(&text),
            is_too_long: tokens.len() > MAX_TOKENS,
            has_unread_formula: false,
            text,
            skeleton: String::new(),
            pieces: Vec::new(),
            guesses: Vec::new(),
        };
        if sentence.is_too_long {
            sentence.skeleton = sentence.text.to_lowercase();
            return sentence;
        }
        let tokens = sentence.with_thousands(tokens);
        let tokens = if notation.has_flat_powers { sentence.with_powers(&tokens) } else { tokens };
        let mut words = Vec::new();
        let mut formulas = Formulas::new(&tokens, true);
        while let Some(token) = formulas.peek() {
            let before = formulas.at.checked_sub(1).map(|index| &tokens[index]);
            if let Some(chains) = formulas.chains() {
                if chains.iter().any(|chain| !chain.relations.is_empty()) {
                    sentence.has_unread_formula |=
                        before.into_iter().chain(formulas.peek()).any(Token::continues_a_formula);
                }
                for mut chain in chains {
                    let piece = if chain.relations.is_empty() {
                        Piece::Terms(chain.groups.remove(0))
                    } else {
                        Piece::Chain(chain)
                    };
                    words.push(sentence.add(piece));
                }
                continue;
            }
            formulas.at += 1;
            words.push(match &token.kind {
                TokenKind::Literal(text) => sentence.add(Piece::Literal(text.clone())),
                TokenKind::Word(word) | TokenKind::Name(word) | TokenKind::Number(word) => {
                    word.to_lowercase()
                }
                TokenKind::Sign(sign) => (*sign).to_owned(),
            });
        }
        sentence.skeleton = words.join(" ");
        sentence
    }

    pub(crate) fn lexicon(&self) -> &'static Lexicon {
        self.language.lexicon()
    }

    /// Gives the piece's mark in the skeleton.
    fn add(&mut self, piece: Piece) -> String {
        let letter = match piece {
            Piece::Terms(_) => 'T',
            Piece::Chain(_) => 'C',
            Piece::Literal(_) => 'L',
        };
        self.pieces.push(piece);
        format!("{letter}{}", self.pieces.len() - 1)
    }

    /// In much of the world, `100.000` is a hundred thousand.
    fn with_thousands(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut tokens = tokens.to_vec();
        for token in &mut tokens {
            let TokenKind::Number(digits) = &mut token.kind else { continue };
            if !pattern!(r"^[1-9]\d{0,2}\.\d{3}$").is_match(digits) {
                continue;
            }
            let whole = digits.replace('.', "");
            if digits.ends_with("00") {
                self.guesses.push(format!("{digits} was read as {whole}"));
                *digits = whole;
            } else {
                self.guesses.push(format!("{digits} was read as it stands, and may be {whole}"));
            }
        }
        tokens
    }

    /// Nobody bounds a value by 105, so that is a power. 230 is one only where it is written as bounds of bits are.
    fn with_powers(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut restored = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let TokenKind::Number(digits) = &token.kind else {
                restored.push(token.clone());
                continue;
            };
            let Some(parts) = pattern!(r"^(10)([2-9]|1[0-8])$|^(2)([1-5]\d|6[0-4])$").captures(digits) else {
                restored.push(token.clone());
                continue;
            };
            let base = if parts.get(1).is_some() { "10" } else { "2" };
            let exponent = &digits[base.len()..];
            let has_sign = |index: usize, sign| tokens.get(index).is_some_and(|token| token.is_sign(sign));
            if base == "10" || has_sign(index.wrapping_sub(1), "<") || has_sign(index + 1, "-") {
                self.guesses.push(format!("{digits} was read as {base}^{exponent}"));
                let kinds = [
                    TokenKind::Number(base.to_owned()),
                    TokenKind::Sign("^"),
                    TokenKind::Number(exponent.to_owned()),
                ];
                restored.extend(kinds.map(|kind| Token { kind, ..token.clone() }));
            } else {
                self.guesses.push(format!("{digits} was read as it stands, and may be {base}^{exponent}"));
                restored.push(token.clone());
            }
        }
        restored
    }

    /// Those that a part of the skeleton has.
    pub(crate) fn pieces_in(&self, part: &str) -> impl Iterator<Item = &Piece> {
        let number = |word: &str| word.strip_prefix(['T', 'C', 'L'])?.parse::<usize>().ok();
        part.split(' ').filter_map(move |word| self.pieces.get(number(word)?))
    }

    /// The terms that stand outside of comparisons in a part of the skeleton.
    pub(crate) fn terms_in(&self, part: &str) -> Vec<Term> {
        let lists = self
            .pieces_in(part)
            .filter_map(|piece| if let Piece::Terms(terms) = piece { Some(terms) } else { None });
        lists.flatten().cloned().collect()
    }

    pub(crate) fn chains_in(&self, part: &str) -> impl Iterator<Item = &Chain> {
        self.pieces_in(part)
            .filter_map(|piece| if let Piece::Chain(chain) = piece { Some(chain) } else { None })
    }

    /// The term that one word of the skeleton stands for, such as `T2` or `three`.
    pub(crate) fn amount(&self, word: &str) -> Option<Term> {
        let spelled = self.lexicon().numbers.iter().find(|(spelling, _)| *spelling == word);
        spelled.map(|&(_, number)| Term::Whole(number)).or_else(|| self.terms_in(word).pop())
    }
}
