//! Inputs for a search, with many small tests in one where a file may hold several.

use super::guidance::{Constants, Guidance};
use super::recipe::Recipe;
use crate::base::seed::Rng;
use crate::shape::Shape;

impl Shape {
    /// Up to so many tests, each made by the recipe with styles of its own. One, if the shape has no test cases.
    pub(crate) fn packed(
        &self,
        recipe: Recipe,
        tests: usize,
        constants: &Constants,
        rng: &mut Rng,
    ) -> Option<String> {
        let guidance = Guidance { constants: &constants.numbers, ..Guidance::default() };
        let first = self.generate_with(recipe, guidance, rng)?;
        if self.test_count().is_none() {
            return Some(first);
        }
        let others: Vec<String> =
            (1..tests).filter_map(|_| self.generate_with(recipe, guidance, rng)).collect();
        let mut bodies: Vec<&str> =
            [&first].into_iter().chain(&others).filter_map(|input| input.strip_prefix("1\n")).collect();
        // A sum, or the number of tests, may allow fewer.
        while bodies.len() > 1 {
            let input = format!("{}\n{}", bodies.len(), bodies.concat());
            if self.check(&input).is_ok() {
                return Some(input);
            }
            bodies.truncate(bodies.len() / 2);
        }
        Some(first)
    }
}
