//! Gives a learned shape the ranges that are known from elsewhere.

use crate::shape::expr::{Expr, Value};
use crate::shape::form::{Bounds, Shape};

/// What is known of one number of the input.
pub(crate) struct StatedRange {
    pub(crate) name: String,
    pub(crate) low: Option<Value>,
    pub(crate) high: Option<Value>,
}

impl Shape {
    pub(crate) fn without_rules(self) -> Self {
        Self { rules: Vec::new(), ..self }
    }

    /// Its first fields take these names and bounds in turn, for as long as the examples agree.
    pub(crate) fn with_ranges(mut self, ranges: &[StatedRange], examples: &[String]) -> Self {
        let named: Vec<_> = self.field_ids().filter(|&field| !self[field].name.is_empty()).collect();
        for (field, stated) in named.into_iter().zip(ranges) {
            let Some(own) = self[field].range().filter(|_| self[field].decimals() == 0) else { break };
            // A bound that names an earlier number is the tighter one.
            let side = |own: &Expr, stated: Option<Value>| {
                stated.filter(|_| own.constant().is_some()).map_or(own.clone(), Expr::from)
            };
            let mut wider = self.clone();
            wider.set_range(field, Bounds::new(side(&own.low, stated.low), side(&own.high, stated.high)));
            if !wider.fits_all(examples) {
                break;
            }
            if wider.fields.iter().all(|other| other.name != stated.name) {
                wider.fields[field.0].name.clone_from(&stated.name);
            }
            self = wider;
        }
        self
    }
}
