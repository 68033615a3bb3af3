//! Fits a power law to times at several sizes.

use super::{Estimate, Interval, Z_95, t_95};

/// Sizes are timed one after another, so the machine's drift makes each time at least this unsure.
const MIN_ERROR: f64 = 0.1;

/// The exponent k for which the times grow as size^k. There must be two different sizes.
pub(crate) fn power_law(points: &[(f64, f64)]) -> Option<Estimate> {
    let logs: Vec<(f64, f64)> = points.iter().map(|(size, time)| (size.ln(), time.ln())).collect();
    let count = logs.len() as f64;
    let (mean_x, mean_y) = logs.iter().fold((0.0, 0.0), |(x, y), log| (x + log.0 / count, y + log.1 / count));
    let spread: f64 = logs.iter().map(|(x, _)| (x - mean_x).powi(2)).sum();
    if !spread.is_finite() || spread < 1e-9 {
        return None;
    }
    let slope = logs.iter().map(|(x, y)| (x - mean_x) * (y - mean_y)).sum::<f64>() / spread;
    let misfit: f64 = logs.iter().map(|(x, y)| (y - mean_y - slope * (x - mean_x)).powi(2)).sum();
    let by_misfit = if logs.len() > 2 { t_95(logs.len() - 2) * (misfit / (count - 2.0)).sqrt() } else { 0.0 };
    let reach = by_misfit.max(Z_95 * MIN_ERROR) / spread.sqrt();
    Some(Estimate { value: slope, bounds: Interval { low: slope - reach, high: slope + reach } })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_is_found_and_a_poor_fit_is_unsure() {
        let fit = |time: fn(f64) -> f64| {
            power_law(&[10.0, 100.0, 1e3, 1e4].map(|size| (size, time(size)))).unwrap()
        };
        let (square, bent) = (fit(|n| 7.0 * n * n), fit(|n| 1e6 + n * n));
        assert!((square.value - 2.0).abs() < 1e-9 && square.bounds.low > 1.95);
        assert!(bent.bounds.high - bent.bounds.low > 1.0);
        assert_eq!(power_law(&[(5.0, 1.0), (5.0, 2.0)]), None);
    }
}
