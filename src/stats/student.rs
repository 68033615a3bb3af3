//! Student's t, and the interval for a mean.

use std::f64::consts::FRAC_PI_2;

use super::{Estimate, Interval, mean};

/// With more degrees of freedom, a quantile falls by less than a percent.
const MOST_DEGREES: usize = 400;

/// Each halves the range in which a quantile lies.
const BISECTIONS: usize = 40;

/// The mean of what `values` are a sample of, in an interval that misses it with the chance `miss`. One value gives none.
pub(crate) fn mean_interval(values: &[f64], miss: f64) -> Option<Estimate> {
    let degrees = values.len().checked_sub(1).filter(|&degrees| degrees > 0)?;
    let value = mean(values.iter().copied());
    let variance = values.iter().map(|other| (other - value).powi(2)).sum::<f64>() / degrees as f64;
    let reach = quantile(degrees, miss) * (variance / values.len() as f64).sqrt();
    Some(Estimate { value, bounds: Interval { low: value - reach, high: value + reach } })
}

/// The quantile that leaves 2.5% in each tail.
pub(super) fn t_95(degrees: usize) -> f64 {
    quantile(degrees, 0.05)
}

/// The value that `|t|` exceeds with the chance `miss`.
fn quantile(degrees: usize, miss: f64) -> f64 {
    let degrees = degrees.clamp(1, MOST_DEGREES);
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..BISECTIONS {
        let angle = f64::midpoint(low, high);
        if chance_within(degrees, angle) < 1.0 - miss {
            low = angle;
        } else {
            high = angle;
        }
    }
    (degrees as f64).sqrt() * high.tan()
}

/// The chance that `|t|` is under `√degrees · tan(angle)`, by Abramowitz and Stegun's finite series 26.7.3 and 26.7.4.
fn chance_within(degrees: usize, angle: f64) -> f64 {
    let (sine, cosine) = angle.sin_cos();
    let is_odd = degrees % 2 == 1;
    let mut term = if is_odd { cosine } else { 1.0 };
    let mut sum = 0.0;
    for power in (degrees % 2..degrees - 1).step_by(2) {
        sum += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    if is_odd { (angle + sine * sum) / FRAC_PI_2 } else { sine * sum }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_those_of_the_tables() {
        let table =
            [(1, 0.05, 12.706), (2, 0.05, 4.303), (5, 0.05, 2.571), (30, 0.05, 2.042), (7, 0.001, 5.408)];
        for (degrees, miss, expected) in table {
            assert!((quantile(degrees, miss) - expected).abs() < 1e-3, "{degrees} degrees");
        }
    }

    #[test]
    fn one_value_has_no_interval() {
        assert_eq!(mean_interval(&[3.0], 0.05), None);
        let Estimate { value, bounds } = mean_interval(&[1.0, 3.0], 0.05).unwrap();
        assert_eq!(value, 2.0);
        assert!((bounds.high - 14.706).abs() < 1e-3);
    }
}
