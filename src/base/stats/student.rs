//! Student's t distribution.

use std::f64::consts::FRAC_PI_2;

/// With more degrees of freedom, a quantile falls by less than a percent.
const MAX_DEGREES: usize = 400;

/// Each halves the range in which a quantile lies.
const BISECTIONS: usize = 40;

/// The quantile that leaves 2.5% in each tail.
pub(super) fn t_95(degrees: usize) -> f64 {
    quantile(degrees, 0.05)
}

/// The value that `|t|` exceeds with the chance `miss`.
pub(super) fn quantile(degrees: usize, miss: f64) -> f64 {
    let degrees = degrees.clamp(1, MAX_DEGREES);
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
}
