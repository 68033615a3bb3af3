//! Reads comparisons that are joined by "or", in the few forms that statements use.

use super::comparison::Findings;
use crate::statement::text::formula::Chain;
use crate::statement::text::term::{Function, Term};

impl Findings<'_> {
    /// `values` stand alone among the chains, as the 1 does in "c = 0 or 1".
    pub(crate) fn alternatives(&mut self, chains: &[&Chain], values: &[Term]) -> Option<()> {
        let with = |relation| chains.iter().filter_map(move |chain| sides(chain, relation));
        if with("≠").count() == chains.len() {
            let (lefts, rights): (Vec<Term>, Vec<Term>) =
                with("≠").map(|(left, right)| (left.clone(), right.clone())).unzip();
            let [left, right] = [lefts, rights].map(|side| Term::Call(Function::Tuple, side));
            return self.compare(&left, "≠", &right);
        }
        let (subject, special) = with("=").next()?;
        if with("=").any(|(other, _)| other != subject) {
            return None;
        }
        if with("=").count() == chains.len() {
            let choices: Vec<Term> = with("=").map(|(_, value)| value).chain(values).cloned().collect();
            return self.one_of(subject, &choices);
        }
        let [one, other] = chains else { return None };
        self.range_or_special(
            if sides(one, "=").is_some() { other } else { one },
            subject,
            special.constant()?,
        )
    }

    /// In "a = -1 or 1 ≤ a ≤ n", the range reaches down to the special value, and leaves out what lies between.
    fn range_or_special(&mut self, range: &Chain, subject: &Term, special: i128) -> Option<()> {
        let low = range.groups[0][0]
            .constant()
            .filter(|_| range.relations[0] == "≤" && range.groups[1] == [subject.clone()])?;
        match low.checked_sub(special)? {
            1 => {}
            2 => self.compare(subject, "≠", &Term::Whole(special + 1))?,
            _ => return None,
        }
        let mut wider = range.clone();
        wider.groups[0] = vec![Term::Whole(special)];
        self.chain(&wider)
    }
}

/// Those of a chain that is one comparison, by this relation.
fn sides<'a>(chain: &'a Chain, relation: &str) -> Option<(&'a Term, &'a Term)> {
    let [left, right] = &chain.groups[..] else { return None };
    (chain.relations == [relation] && left.len() == 1 && right.len() == 1).then(|| (&left[0], &right[0]))
}
