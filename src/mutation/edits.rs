//! The mistakes that people make, as edits within one line.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::spared;
use crate::base::seed::Rng;
use crate::program::Syntax;
use crate::program::scan::{Token, TokenKind, scan};

/// A mutation operator. A sample of the edits takes from each in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mutation {
    Bound,
    NarrowType,
    Dropped,
    Constant,
    Name,
    Operator,
    Variable,
    /// A part of an expression is left out.
    Omission,
    Condition,
}

#[derive(Clone, Debug)]
pub(super) struct Edit {
    mutation: Mutation,
    pub(super) line: usize,
    pub(super) span: Range<usize>,
    pub(super) text: String,
}

const BOUNDS: [(&str, &str); 8] = [
    ("<", "<="),
    ("<", "+ 1 <"),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    (">", "> 1 +"),
    ("==", "!="),
    ("!=", "=="),
];

const OPERATORS: [(&str, &str); 21] = [
    ("//", "/"),
    ("+", "-"),
    ("-", "+"),
    ("*", "+"),
    ("/", "*"),
    ("//", "%"),
    ("%", "+"),
    ("+=", "-="),
    ("+=", "="),
    ("-=", "+="),
    ("*=", "+="),
    ("^", "|"),
    ("|", "^"),
    ("|=", "="),
    ("<", ">"),
    (">", "<"),
    ("==", ">="),
    ("&&", "||"),
    ("||", "&&"),
    ("and", "or"),
    ("or", "and"),
];

/// Each may stand for the other.
const NAMES: &str = "min/max min_element/max_element lower_bound/upper_bound bisect_left/bisect_right any/all true/false True/False \
    break/continue floor/ceil less/greater front/back popleft/pop MIN_VALUE/MAX_VALUE INT_MIN/INT_MAX first/second";

const WIDE_TYPES: [(&str, &str); 7] = [
    ("long", "int"),
    ("ll", "int"),
    ("LL", "int"),
    ("int64_t", "int"),
    ("uint64_t", "unsigned"),
    ("__int128", "long long"),
    ("double", "float"),
];

/// What follows these in angle brackets is no comparison.
const TEMPLATES: &str = "array bitset deque function greater less list map multimap multiset numeric_limits pair priority_queue queue set \
    stack static_cast template tuple unordered_map unordered_set vector";

/// A call of one of these may be forgotten, leaving its first or its last argument.
const FORGETTABLE: &str = "abs llabs fabs min max sorted set reversed";

const KEYWORDS: &str = "and auto bool case char const def double else float for if import in int is lambda long new not or return \
    self short unsigned void while yield";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

impl Edit {
    pub(super) fn applied_to(&self, source: &str) -> String {
        [&source[..self.span.start], &self.text, &source[self.span.end..]].concat()
    }
}

/// At most `most` of the edits outside the `unreached` lines, in the order of the source, and how many there are in all.
pub(super) fn sample(
    source: &str,
    syntax: Syntax,
    unreached: &BTreeSet<usize>,
    most: usize,
    rng: &mut Rng,
) -> (Vec<Edit>, usize) {
    let tokens = scan(source, syntax);
    let mut finder = Finder { tokens: &tokens, syntax, edits: Vec::new() };
    finder.replace_tokens();
    finder.swap_variables();
    finder.drop_statements();
    (0..tokens.len()).for_each(|at| finder.omit_parts(at));
    let imports: BTreeSet<usize> =
        tokens.iter().filter(|token| token.text == "import").map(|token| token.line).collect();
    finder.edits.retain(|edit| !imports.contains(&edit.line) && !unreached.contains(&edit.line));
    let spared = spared::spans(source, syntax);
    finder.edits.retain(|edit| !spared.iter().any(|span| span.contains(&edit.span.start)));
    let total = finder.edits.len();

    rng.shuffle(&mut finder.edits);
    let mut taken = BTreeMap::new();
    let mut ranked: Vec<(usize, Edit)> = finder
        .edits
        .into_iter()
        .map(|edit| (*taken.entry(edit.mutation).and_modify(|rank| *rank += 1).or_insert(0), edit))
        .collect();
    ranked.sort_by_key(|(rank, edit)| (*rank, edit.mutation));
    let mut edits: Vec<Edit> = ranked.into_iter().take(most).map(|(_, edit)| edit).collect();
    edits.sort_by(|a, b| (a.span.start, &a.text).cmp(&(b.span.start, &b.text)));
    (edits, total)
}

struct Finder<'a> {
    tokens: &'a [Token<'a>],
    syntax: Syntax,
    edits: Vec<Edit>,
}

impl<'a> Finder<'a> {
    /// Empty beyond either end.
    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// Replaces some tokens, if they are on one line.
    fn add(&mut self, mutation: Mutation, tokens: Range<usize>, text: impl Into<String>) {
        let (first, last) = (self.tokens[tokens.start], self.tokens[tokens.end - 1]);
        if first.line == last.line && !last.text.contains('\n') {
            self.edits.push(Edit {
                mutation,
                line: first.line,
                span: first.start..last.span().end,
                text: text.into(),
            });
        }
    }

    fn ends_a_value(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| match token.kind {
            TokenKind::Word => !is_among(KEYWORDS, token.text),
            TokenKind::Symbol => [")", "]"].contains(&token.text),
            TokenKind::Number | TokenKind::Quoted => true,
            TokenKind::Directive => false,
        })
    }

    /// Where the bracket at `open` is closed.
    fn closing(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        (open..self.tokens.len().min(open + 200)).find(|&at| {
            depth += self.tokens[at].nesting();
            depth == 0
        })
    }

    /// Whether the `<` at this index is closed before anything that no type could hold, as it is not in `stack < n`.
    fn opens_a_template(&self, open: usize) -> bool {
        let mut depth = 0;
        let within = self.tokens[open..].iter().take_while(|token| {
            depth += token.nesting();
            depth >= 0 && ![";", "{", "&&", "||", "?"].contains(&token.text)
        });
        within.into_iter().any(|token| [">", ">>"].contains(&token.text))
    }

    /// The slips that are commonest in real wrong programs: a forgotten `+ 1`, remainder, call or special case.
    fn omit_parts(&mut self, at: usize) {
        let (text, next) = (self.text(at), self.text(at + 1));
        let is_python = self.syntax == Syntax::Python;
        let is_last_operand = !["(", "[", ".", "*", "**", "/", "//"].contains(&self.text(at + 2));
        let is_term = self.ends_a_value(at.wrapping_sub(1))
            && self.ends_a_value(at + 1)
            && !is_among(") ]", next)
            && is_last_operand;
        match text {
            "+" | "-" if is_term && next == "1" => self.add(Mutation::Omission, at..at + 2, ""),
            "%" if is_term => self.add(Mutation::Omission, at..at + 2, ""),
            "**" if next == "18" => self.add(Mutation::Constant, at + 1..at + 2, "9"),
            "elif" => self.add(Mutation::Condition, at..at + 1, "if"),
            _ if next == "(" && is_among(FORGETTABLE, text) && self.text(at.wrapping_sub(1)) != "." => {
                self.forget_call(at)
            }
            _ => {}
        }
        match text {
            "if" | "elif" if is_python => {
                self.add(Mutation::Condition, at..at + 1, format!("{text} False and"))
            }
            "if" if next == "(" => self.add(Mutation::Condition, at + 1..at + 2, "(1 == 0 && "),
            // Either way, the operand that follows no longer counts.
            "and" | "or" if is_python => self.add(Mutation::Condition, at..at + 1, "or False and"),
            "&&" | "||" => self.add(Mutation::Condition, at..at + 1, "|| 1 == 0 &&"),
            _ => {}
        }
    }

    fn forget_call(&mut self, name: usize) {
        let Some(end) = self.closing(name + 1) else { return };
        let mut depth = 0;
        let commas: Vec<usize> = (name + 2..end)
            .filter(|&at| {
                depth += self.tokens[at].nesting();
                depth == 0 && self.text(at) == ","
            })
            .collect();
        let start = if self.text(name.wrapping_sub(1)) == "::" { name.saturating_sub(2) } else { name };
        let arguments = match commas[..] {
            [] if is_among("min max", self.text(name)) => Vec::new(),
            [] => vec![(name + 2, end)],
            [comma] => vec![(name + 2, comma), (comma + 1, end)],
            _ => Vec::new(),
        };
        for (first, after) in arguments {
            let kept: Vec<&str> = (first..after).map(|at| self.text(at)).collect();
            if !kept.is_empty() && !kept.concat().contains('\n') {
                self.add(Mutation::Omission, start..end + 1, format!("({})", kept.join(" ")));
            }
        }
    }

    fn replace_tokens(&mut self) {
        let mut open_templates = 0;
        for (at, &Token { kind, text, .. }) in self.tokens.iter().enumerate() {
            let (before, after) = (self.text(at.wrapping_sub(1)), self.text(at + 1));
            let names_a_template = is_among(TEMPLATES, before)
                || self.syntax == Syntax::Java
                    && before.len() > 2
                    && before.starts_with(char::is_uppercase)
                    && before.contains(char::is_lowercase);
            match text {
                "<" if names_a_template && self.syntax != Syntax::Python && self.opens_a_template(at) => {
                    open_templates += 1
                }
                ">" | ">>" if open_templates > 0 => open_templates -= text.len().min(open_templates),
                ";" => open_templates = 0,
                "!" | "not" if before != "is" => self.add(Mutation::Operator, at..at + 1, ""),
                "range" if self.syntax == Syntax::Python && after == "(" => {
                    if let Some(end) = self.closing(at + 1) {
                        self.add(Mutation::Bound, end..end + 1, " - 1)");
                        self.add(Mutation::Bound, end..end + 1, " + 1)");
                    }
                }
                "long" if after == "long" => self.add(
                    Mutation::NarrowType,
                    at..at + 2,
                    if self.text(at + 2) == "int" { "" } else { "int" },
                ),
                "long" if before == "long" => {}
                _ if kind == TokenKind::Number => nearby_constants(text)
                    .into_iter()
                    .for_each(|other| self.add(Mutation::Constant, at..at + 1, other)),
                _ => self.look_up(at),
            }
        }
    }

    fn look_up(&mut self, at: usize) {
        let (text, is_infix) = (self.tokens[at].text, self.ends_a_value(at.wrapping_sub(1)));
        let tables = [
            (Mutation::Bound, &BOUNDS[..], is_infix),
            (Mutation::Operator, &OPERATORS, is_infix),
            (Mutation::NarrowType, &WIDE_TYPES, self.syntax != Syntax::Python),
        ];
        for (mutation, table, _) in tables.into_iter().filter(|&(.., applies)| applies) {
            table
                .iter()
                .filter(|(from, _)| *from == text)
                .for_each(|(_, to)| self.add(mutation, at..at + 1, *to));
        }
        let pairs =
            NAMES.split(' ').filter_map(|pair| pair.split_once('/')).flat_map(|(a, b)| [(a, b), (b, a)]);
        pairs.filter(|(from, _)| *from == text).for_each(|(_, to)| self.add(Mutation::Name, at..at + 1, to));
    }

    /// Variables that are listed side by side, as in `int n, m`, are the ones that get mixed up.
    fn swap_variables(&mut self) {
        let tokens = self.tokens;
        let is_variable = |at: usize| {
            let is_member = [".", "->", "::"].contains(&self.text(at.wrapping_sub(1)));
            tokens[at].kind == TokenKind::Word
                && !is_among(KEYWORDS, tokens[at].text)
                && !is_member
                && self.text(at + 1) != "("
        };
        let variables: Vec<usize> = (0..tokens.len()).filter(|&at| is_variable(at)).collect();
        let (mut partners, mut listed) = (HashMap::new(), HashSet::new());
        for pair in
            variables.windows(2).filter(|pair| pair[1] == pair[0] + 2 && self.text(pair[0] + 1) == ",")
        {
            let (a, b) = (tokens[pair[0]].text, tokens[pair[1]].text);
            partners.entry(a).or_insert(b);
            partners.entry(b).or_insert(a);
            listed.extend([pair[0], pair[1]]);
        }
        if ["i", "j"].iter().all(|name| variables.iter().any(|&at| tokens[at].text == *name)) {
            partners.extend([("i", "j"), ("j", "i")]);
        }
        for at in variables.into_iter().filter(|at| !listed.contains(at)) {
            let is_declared = self.syntax != Syntax::Python
                && at > 0
                && tokens[at - 1].kind == TokenKind::Word
                && tokens[at - 1].text != "return";
            if let Some(&partner) =
                partners.get(tokens[at].text).filter(|&&partner| partner != tokens[at].text && !is_declared)
            {
                self.add(Mutation::Variable, at..at + 1, partner);
            }
        }
    }

    fn drop_statements(&mut self) {
        let (tokens, is_python) = (self.tokens, self.syntax == Syntax::Python);
        let (mut start, mut depth) = (0, 0);
        for (at, token) in tokens.iter().enumerate() {
            depth += if is_python || !["{", "}"].contains(&token.text) { token.nesting() } else { 0 };
            let ends_line = tokens.get(at + 1).is_none_or(|next| next.line > token.line);
            let ends_heading = token.text == "else"
                || token.text == ")" && ["if", "for", "while"].contains(&tokens[start].text);
            let is_end = if is_python {
                ends_line
            } else {
                [";", "{", "}"].contains(&token.text)
                    || ends_heading
                    || ends_line && tokens[start].text == "#"
            };
            if depth > 0 || !is_end {
                continue;
            }
            let (first, second) = (tokens[start], self.text(start + 1));
            let is_kept = first.kind == TokenKind::Quoted
                || is_among("return import from global nonlocal pass # @ ;", first.text)
                || is_among(TEMPLATES, first.text) && second == "<";
            let declares = first.kind == TokenKind::Word
                && second.starts_with(|c: char| c.is_alphabetic() || c == '_')
                || ["<", "::"].contains(&second);
            match token.text {
                _ if is_kept => {}
                ";" if !is_python && !declares => self.add(Mutation::Dropped, start..at + 1, ";"),
                last if is_python && last != ":" => self.add(Mutation::Dropped, start..at + 1, "pass"),
                _ => {}
            }
            (start, depth) = (at + 1, 0);
        }
    }
}

/// One more and one less; or, for what may be a size or an infinity, a much smaller one.
fn nearby_constants(number: &str) -> Vec<String> {
    if let Some((digits, power)) =
        number.split_once(['e', 'E']).and_then(|(digits, power)| Some((digits, power.parse::<i16>().ok()?)))
    {
        return vec![format!("{digits}e{}", if power > 9 { 9 } else { power / 2 })];
    }
    let digits = number.trim_end_matches(['l', 'L', 'u', 'U']);
    let (Ok(value), suffix) = (digits.replace(['_', '\''], "").parse::<u64>(), &number[digits.len()..])
    else {
        return Vec::new();
    };
    let nearby = match value {
        0 => vec![1],
        1..100 => vec![value - 1, value + 1],
        _ => vec![value - 1, value / 2, value / 100],
    };
    // `1LL * a * b` without its suffix overflows.
    let narrowed = (!suffix.is_empty() && value < 1 << 31).then(|| digits.to_owned());
    nearby.into_iter().map(|value| format!("{value}{suffix}")).chain(narrowed).collect()
}
