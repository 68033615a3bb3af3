//! The interval for a mean.

use super::student::quantile;
use super::{Estimate, Interval, mean};

/// The mean of what `values` are a sample of, in an interval that misses it with the chance `miss`. One value gives none.
pub(crate) fn mean_interval(values: &[f64], miss: f64) -> Option<Estimate> {
    let degrees = values.len().checked_sub(1).filter(|&degrees| degrees > 0)?;
    let value = mean(values.iter().copied());
    let variance = values.iter().map(|other| (other - value).powi(2)).sum::<f64>() / degrees as f64;
    let reach = quantile(degrees, miss) * (variance / values.len() as f64).sqrt();
    Some(Estimate { value, bounds: Interval { low: value - reach, high: value + reach } })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_value_has_no_interval() {
        assert_eq!(mean_interval(&[3.0], 0.05), None);
        let Estimate { value, bounds } = mean_interval(&[1.0, 3.0], 0.05).unwrap();
        assert_eq!(value, 2.0);
        assert!((bounds.high - 14.706).abs() < 1e-3);
    }
}
