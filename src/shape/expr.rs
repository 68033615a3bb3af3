//! Numbers, and arithmetic on earlier values.

use crate::base::named::named_enum;

/// A whole number, or a real one counted in units of its last decimal.
pub(super) type Value = i128;

/// No value is further from zero, so that the difference of two always fits.
pub(super) const MAX_VALUE: Value = 10i128.pow(36);

/// A field's index in its shape, which is the order in which fields are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FieldId(pub(super) usize);

/// Such as `2n - 1`, or `rows*cols`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Expr(pub(super) Vec<Term>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) factor: Value,
    pub(super) names: Vec<FieldId>,
    /// Further factors, which are whole numbers.
    pub(super) calls: Vec<Call>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Call {
    pub(super) function: Function,
    pub(super) arguments: Vec<Expr>,
}

named_enum! {
    /// What is done to a call's arguments.
    pub(super) enum Function as "function" {
        /// The least of them
        Min = "min",
        /// The greatest of them
        Max = "max",
        /// The absolute value
        Abs = "abs",
        /// A word's number of letters, which is the value that a word has
        Length = "len",
        /// The index of an element in its list, or else of a round in its repeat, from 1
        Index = "index",
        /// 1 for a prime, and else 0
        Prime = "prime",
        /// Only brackets
        Group = "",
        /// Rounded down
        Quotient = "/",
        /// Never negative
        Remainder = "%",
        /// The first to the power of the second
        Power = "^",
    }
}

impl Term {
    pub(super) fn of(factor: Value) -> Self {
        Self { factor, names: Vec::new(), calls: Vec::new() }
    }
}

impl Call {
    /// Dividing by zero gives 0.
    fn value(&self, latest: &[Value]) -> Value {
        let values = self.arguments.iter().map(|argument| argument.value(latest));
        let argument = |at: usize| self.arguments[at].value(latest);
        match self.function {
            Function::Min => values.min().unwrap_or(0),
            Function::Max => values.max().unwrap_or(0),
            Function::Abs => argument(0).abs(),
            Function::Prime => u64::try_from(argument(0)).is_ok_and(is_prime).into(),
            Function::Length | Function::Group => argument(0),
            Function::Index => latest.last().copied().unwrap_or(0),
            Function::Quotient => argument(0).checked_div_euclid(argument(1)).unwrap_or(0),
            Function::Remainder => argument(0).checked_rem_euclid(argument(1)).unwrap_or(0),
            Function::Power => argument(0).saturating_pow(argument(1).clamp(0, Value::BITS.into()) as u32),
        }
    }
}

/// `factor * name + offset`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Linear<Name> {
    pub(super) name: Name,
    pub(super) factor: Value,
    pub(super) offset: Value,
}

impl<Name> Linear<Name> {
    pub(super) fn at(&self, value: Value) -> Value {
        self.factor.saturating_mul(value).saturating_add(self.offset)
    }

    pub(super) fn of<Other>(&self, name: Other) -> Linear<Other> {
        Linear { name, factor: self.factor, offset: self.offset }
    }
}

impl From<Value> for Expr {
    fn from(factor: Value) -> Self {
        Self(vec![Term::of(factor)])
    }
}

impl From<Linear<FieldId>> for Expr {
    fn from(Linear { name, factor, offset }: Linear<FieldId>) -> Self {
        let mut terms = vec![Term { names: vec![name], ..Term::of(factor) }];
        if offset != 0 {
            terms.push(Term::of(offset));
        }
        Self(terms)
    }
}

impl Expr {
    pub(super) fn named(name: FieldId, offset: Value) -> Self {
        Linear { name, factor: 1, offset }.into()
    }

    /// `latest` has each field's last value, and then the index.
    pub(super) fn value(&self, latest: &[Value]) -> Value {
        let term = |term: &Term| {
            let named = term.names.iter().map(|name| latest[name.0]);
            named
                .chain(term.calls.iter().map(|call| call.value(latest)))
                .fold(term.factor, Value::saturating_mul)
        };
        self.0.iter().map(term).fold(0, Value::saturating_add).clamp(-MAX_VALUE, MAX_VALUE)
    }

    pub(super) fn calls(&self) -> impl Iterator<Item = &Call> {
        self.0.iter().flat_map(|term| &term.calls)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = FieldId> {
        let within: Vec<FieldId> =
            self.calls().flat_map(|call| &call.arguments).flat_map(Self::names).collect();
        self.0.iter().flat_map(|term| &term.names).copied().chain(within)
    }

    pub(super) fn has_index(&self) -> bool {
        self.calls()
            .any(|call| call.function == Function::Index || call.arguments.iter().any(Self::has_index))
    }

    pub(super) fn constant(&self) -> Option<Value> {
        (self.names().next().is_none() && !self.has_index()).then(|| self.value(&[]))
    }

    /// Its form, if it rises steadily with just one name.
    pub(super) fn linear(&self) -> Option<Linear<FieldId>> {
        if self.calls().next().is_some() {
            return None;
        }
        let mut names = self.names();
        let name = names.next().filter(|_| names.next().is_none())?;
        let factor = self.0.iter().find(|term| !term.names.is_empty())?.factor;
        let constants = self.0.iter().filter(|term| term.names.is_empty());
        let offset = constants.map(|term| term.factor).fold(0, Value::saturating_add);
        (factor > 0 && factor.max(offset.saturating_abs()) <= 1 << 32).then_some(Linear {
            name,
            factor,
            offset,
        })
    }
}

/// The digits of a number as judges write it, and how many of them are decimals. `007` and `+1` are words.
pub(crate) fn parse_number(word: &str) -> Option<(Value, u32)> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, decimals) = match unsigned.split_once('.') {
        Some((_, "")) => return None,
        Some(parts) => parts,
        None => (unsigned, ""),
    };
    if whole.is_empty() || whole.len() > 1 && whole.starts_with('0') || whole.len() + decimals.len() > 36 {
        return None;
    }
    let mut digits = 0;
    for byte in whole.bytes().chain(decimals.bytes()) {
        digits = 10 * digits + Value::from(char::from(byte).to_digit(10)?);
    }
    Some((if word.starts_with('-') { -digits } else { digits }, decimals.len() as u32))
}

/// A number with `from` decimals, counted with `to` of them.
pub(super) fn rescaled(value: Value, from: u32, to: u32) -> Option<Value> {
    let value = value.checked_mul(10i128.checked_pow(to.checked_sub(from)?)?)?;
    (value.unsigned_abs() <= MAX_VALUE.unsigned_abs()).then_some(value)
}

pub(super) fn number_text(value: Value, decimals: u32) -> String {
    if decimals == 0 {
        return value.to_string();
    }
    let mut text = format!("{:0width$}", value.unsigned_abs(), width = decimals as usize + 1);
    text.insert(text.len() - decimals as usize, '.');
    if value < 0 { format!("-{text}") } else { text }
}

/// Long whole numbers are grouped, as in `200_000`.
pub(super) fn magnitude_text(value: Value, decimals: u32) -> String {
    match u64::try_from(value) {
        Ok(whole @ 10_000..) if decimals == 0 => crate::base::io::text::grouped(whole).replace(',', "_"),
        _ => number_text(value, decimals),
    }
}

/// The Miller-Rabin test, which with these bases is exact for 64 bits.
pub(super) fn is_prime(number: u64) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let number = u128::from(number);
    if number < 2 || BASES.iter().any(|base| number % base == 0) {
        return BASES.contains(&number);
    }
    let twos = (number - 1).trailing_zeros();
    let odd_part = (number - 1) >> twos;
    BASES.into_iter().all(|base| {
        let with_bit = |power: u128, bit: u32| {
            power * power % number * if odd_part >> bit & 1 == 1 { base } else { 1 } % number
        };
        let power = (0..u64::BITS).rev().fold(1, with_bit);
        let mut squares =
            std::iter::successors(Some(power), |power| Some(power * power % number)).take(twos as usize);
        power == 1 || squares.any(|square| square == number - 1)
    })
}
