//! Which kinds of input to make, and in what order.

use std::ops::RangeInclusive;

use super::style::Style;
use crate::base::seed::Seed;
use crate::shape::Shape;
use crate::shape::expr::{FieldId, Value};

/// How many inputs of mixed kinds are made at each tiny scale.
const TINY_INPUTS: usize = 8;

/// Enough to show what one test leaves behind for the next, with each still large.
const FEW_TESTS: Value = 5;

/// How the vertices of a tree or a graph hang together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::shape) enum Branching {
    Random,
    Path,
    Star,
    Binary,
    /// A path with a leaf at each vertex.
    Caterpillar,
    /// A path that ends in a star.
    Broom,
    TwoPaths,
    /// A square grid.
    Grid,
    /// A long grid, a few vertices wide.
    Ladder,
    /// Many ways from the first vertex to one other, and many ways on from that.
    Funnel,
}

/// One test alone is the quickest to run and to read, but state that is left over from an earlier one needs several.
const TURNS_TO_SEVERAL_TESTS: u64 = 4;

/// How a file's size is shared among its tests, or a sum among its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::shape) enum Split {
    /// One takes all that it can.
    One,
    /// A few have even shares.
    Few,
    /// There are as many as the scale allows, each tiny.
    Many,
}

impl Split {
    pub(super) const ALL: [Self; 3] = [Self::One, Self::Few, Self::Many];

    pub(super) fn test_counts(self, range: RangeInclusive<Value>) -> RangeInclusive<Value> {
        let (low, high) = range.into_inner();
        let most = match self {
            Self::One => 1,
            Self::Few => FEW_TESTS,
            Self::Many => high,
        };
        low..=high.min(most.max(low))
    }
}

/// What a recipe tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    /// Uniform values.
    Random,
    /// Each field in a style of its own.
    Mixed,
    GreatestValues,
    /// Any other extreme, by its name.
    Other(&'static str),
}

impl Theme {
    /// For a case's file, such as `all-equal`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Mixed => "mixed",
            Self::GreatestValues => "greatest-values",
            Self::Other(name) => name,
        }
    }
}

/// What kind of input to make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) theme: Theme,
    /// No size goes above this, unless it must.
    pub(crate) scale: u64,
    /// If set, no other number is further than this from its value nearest to zero, and more styles are used.
    pub(crate) magnitude: Option<Value>,
    /// Where these are not given, each field draws its own.
    pub(in crate::shape) sizes: Option<Style>,
    pub(in crate::shape) values: Option<Style>,
    pub(in crate::shape) branching: Option<Branching>,
    pub(in crate::shape) split: Option<Split>,
    /// Which line of each `either` is taken in the first half of a repeat, and which in the second.
    pub(in crate::shape) kinds: Option<[usize; 2]>,
    /// A field with a style of its own, whatever the scale.
    pub(in crate::shape) focus: Option<(FieldId, Style)>,
}

impl Recipe {
    /// Each field is drawn in a style of its own.
    pub(crate) fn mixed(scale: u64) -> Self {
        Self {
            theme: Theme::Mixed,
            scale,
            magnitude: None,
            sizes: None,
            values: None,
            branching: None,
            split: None,
            kinds: None,
            focus: None,
        }
    }

    /// Sizes and values that are bounded apart. `turn` counts such recipes.
    pub(crate) fn exploring(shape: &Shape, scale: u64, magnitude: Value, turn: u64) -> Self {
        let has_several = shape.test_count().is_some() && (turn + 1).is_multiple_of(TURNS_TO_SEVERAL_TESTS);
        let split = if has_several { Split::Few } else { Split::One };
        Self { magnitude: Some(magnitude), split: Some(split), ..Self::mixed(scale) }
    }

    /// The same, with sizes as great as its scale allows.
    pub(crate) fn at_full_size(self) -> Self {
        Self { sizes: Some(Style::Greatest), ..self }
    }

    /// Uniform values, and sizes as great as `scale` allows.
    pub(crate) fn uniform(scale: u64) -> Self {
        Self { branching: Some(Branching::Random), ..Self::of(Theme::Random, Style::Uniform, scale) }
    }

    /// As a person's generator draws: uniform sizes and values.
    pub(crate) fn plain(scale: u64) -> Self {
        Self { sizes: Some(Style::Uniform), split: Some(Split::Many), ..Self::uniform(scale) }
    }

    fn of(theme: Theme, values: Style, scale: u64) -> Self {
        Self {
            theme,
            sizes: Some(Style::Greatest),
            values: Some(values),
            split: Some(Split::One),
            ..Self::mixed(scale)
        }
    }

    pub(crate) fn min_sizes() -> [Self; 3] {
        let least =
            |values| Self { sizes: Some(Style::Least), ..Self::of(Theme::Other("least-size"), values, 1) };
        [Style::Least, Style::Greatest, Style::Uniform].map(least)
    }

    /// Each size at its greatest: all together with three kinds of value, and then each alone, as one may bound another.
    pub(crate) fn max_sizes(shape: &Shape) -> Vec<Self> {
        let scale = shape.greatest_scale();
        let with_values = |values| Self::of(Theme::Other("greatest-size"), values, scale);
        let mut recipes = Vec::from([Style::Greatest, Style::Uniform, Style::Least].map(with_values));
        // A random tree is shallow, and only a deep one shows a recursion that is too deep.
        if shape.has_trees() {
            recipes.insert(1, Self { branching: Some(Branching::Path), ..with_values(Style::Uniform) });
        }
        let sizes = shape.sizes();
        if sizes.len() > 1 {
            let alone = |size| Self {
                focus: Some((size, Style::Greatest)),
                sizes: Some(Style::Least),
                ..Self::uniform(1)
            };
            recipes.extend(sizes.into_iter().map(alone));
        }
        recipes
    }

    /// Whether just one field has a style that goes beyond the scale.
    pub(crate) fn has_focus(self) -> bool {
        self.focus.is_some()
    }

    /// What uniform draws never reach.
    pub(crate) fn extremes(shape: &Shape, scale: u64) -> Vec<Self> {
        let mut recipes = vec![
            Self::of(Theme::Other("least-values"), Style::Least, scale),
            Self::of(Theme::GreatestValues, Style::Greatest, scale),
            Self::of(Theme::Other("all-equal"), Style::Equal, scale),
            Self::of(Theme::Other("rising"), Style::Rising, scale),
            Self::of(Theme::Other("falling"), Style::Falling, scale),
            Self::of(Theme::Other("alternating"), Style::Alternating, scale),
            Self::of(Theme::Other("few-values"), Style::Small, scale),
            Self::uniform(scale),
        ];
        if shape.test_count().is_some() || shape.has_sums() {
            let splits = [("even-shares", Split::Few), ("many-tests", Split::Many)];
            recipes.extend(splits.map(|(name, split)| Self {
                theme: Theme::Other(name),
                split: Some(split),
                ..Self::uniform(scale)
            }));
        }
        if shape.has_trees() {
            let mut forms = vec![
                ("path", Branching::Path),
                ("star", Branching::Star),
                ("binary-tree", Branching::Binary),
            ];
            if shape.has_graphs() {
                forms.extend([
                    ("grid", Branching::Grid),
                    ("ladder", Branching::Ladder),
                    ("funnel", Branching::Funnel),
                ]);
            }
            recipes.extend(forms.into_iter().map(|(name, form)| Self {
                theme: Theme::Other(name),
                branching: Some(form),
                ..Self::uniform(scale)
            }));
            // Its total passes any "infinity" that is too small.
            let heavy = Self::of(Theme::Other("heavy-path"), Style::Greatest, scale);
            recipes.push(Self { branching: Some(Branching::Path), ..heavy });
        }
        let kinds = 0..shape.max_kinds_of_line();
        recipes.extend(kinds.map(|kind| Self {
            theme: Theme::Other("one-kind-of-line"),
            kinds: Some([kind; 2]),
            ..Self::uniform(scale)
        }));
        recipes
    }
}

/// The endless series of inputs that tests a shape: tiny ones, extremes, ever larger ones, and then a mix.
pub(crate) struct Schedule {
    pub(crate) shape: Shape,
    seed: Seed,
    opening: Vec<Recipe>,
    greatest_scale: u64,
}

impl Schedule {
    pub(crate) fn new(shape: Shape, seed: Seed) -> Self {
        let greatest_scale = shape.greatest_scale();
        let mut opening = Recipe::min_sizes().to_vec();
        for scale in 2..=5 {
            opening.extend([Recipe::mixed(scale); TINY_INPUTS]);
        }
        let mut scale = 3;
        while scale < greatest_scale {
            opening.extend(Recipe::extremes(&shape, scale));
            // Small steps at first, since the reference may be a brute force.
            scale *= if scale < 24 { 2 } else { 4 };
        }
        opening.extend(Recipe::extremes(&shape, greatest_scale));
        Self { shape, seed, opening, greatest_scale }
    }

    /// The tiny inputs, and then each extreme at each scale.
    pub(crate) fn opening(&self) -> &[Recipe] {
        &self.opening
    }

    pub(crate) fn recipe(&self, index: u64) -> Recipe {
        if let Some(&recipe) = self.opening.get(index as usize) {
            return recipe;
        }
        // Each doubling of the scale is two thirds as likely, as small inputs find most faults soonest.
        let (mut rng, mut scale) = (self.seed.branch("scale").rng(index), 4);
        while scale < self.greatest_scale && rng.below(3) > 0 {
            scale *= 2;
        }
        Recipe::mixed(scale)
    }

    /// `None` if no input of that recipe was found that keeps all the rules.
    pub(crate) fn input(&self, index: u64) -> Option<String> {
        self.shape.generate(self.recipe(index), &mut self.seed.rng(index))
    }
}
