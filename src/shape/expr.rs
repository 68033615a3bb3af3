//! Numbers, and sums that name earlier values.

/// A whole number, or a real one counted in units of its last decimal.
pub(super) type Value = i128;

/// No value is further from zero, so that the difference of two always fits.
pub(super) const MAX_VALUE: Value = 10i128.pow(36);

/// A field's place in its shape, which is the order in which fields are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FieldId(pub(super) usize);

/// Such as `2n - 1`, or `rows*cols`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Expr(pub(super) Vec<Term>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) factor: Value,
    pub(super) names: Vec<FieldId>,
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
        Self(vec![Term { factor, names: Vec::new() }])
    }
}

impl From<Linear<FieldId>> for Expr {
    fn from(Linear { name, factor, offset }: Linear<FieldId>) -> Self {
        let mut terms = vec![Term { factor, names: vec![name] }];
        if offset != 0 {
            terms.push(Term { factor: offset, names: Vec::new() });
        }
        Self(terms)
    }
}

impl Expr {
    pub(super) fn named(name: FieldId, offset: Value) -> Self {
        Linear { name, factor: 1, offset }.into()
    }

    /// `latest` has each field's last value.
    pub(super) fn value(&self, latest: &[Value]) -> Value {
        let term = |term: &Term| {
            term.names.iter().fold(term.factor, |product, name| product.saturating_mul(latest[name.0]))
        };
        self.0.iter().map(term).fold(0, Value::saturating_add).clamp(-MAX_VALUE, MAX_VALUE)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = FieldId> {
        self.0.iter().flat_map(|term| &term.names).copied()
    }

    pub(super) fn constant(&self) -> Option<Value> {
        self.names().next().is_none().then(|| self.value(&[]))
    }

    /// Its form, if it rises steadily with just one name.
    pub(super) fn linear(&self) -> Option<Linear<FieldId>> {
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
pub(super) fn parse_number(word: &str) -> Option<(Value, u32)> {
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
