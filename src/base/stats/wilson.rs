//! The Wilson score interval, which stays sensible at 0% and 100%.

use super::{Interval, Z_95};

/// The 95% interval for a chance that came up `successes` times in `trials`.
pub(crate) fn wilson(successes: u64, trials: u64) -> Interval {
    if trials == 0 {
        return Interval { low: 0.0, high: 1.0 };
    }
    let (successes, trials) = (successes as f64, trials as f64);
    let padding = Z_95 * Z_95;
    let centre = successes + padding / 2.0;
    let reach = Z_95 * (successes * (trials - successes) / trials + padding / 4.0).sqrt();
    let bound = |count: f64| (count / (trials + padding)).clamp(0.0, 1.0);
    Interval { low: bound(centre - reach), high: bound(centre + reach) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_scipy() {
        for (successes, trials, low, high) in
            [(0, 10, 0.0, 0.277_532_80), (81, 263, 0.255_288_52, 0.366_209_58)]
        {
            let interval = wilson(successes, trials);
            assert!((interval.low - low).abs() < 1e-8 && (interval.high - high).abs() < 1e-8, "{interval:?}");
        }
    }
}
