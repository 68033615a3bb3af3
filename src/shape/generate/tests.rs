use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::*;
use crate::base::seed::Seed;

const ROADS: &str = "n: 2..400  m: 1..800\nrepeat m:\n  u: 1..n  v: 1..n  w: 1..10^6\n";

fn rows(input: &str) -> Vec<Vec<usize>> {
    input.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

fn extreme(shape: &str, name: &str) -> Vec<Vec<usize>> {
    let shape: Shape = shape.parse().unwrap();
    let recipes = Recipe::extremes(&shape, shape.greatest_scale());
    let recipe = recipes.into_iter().find(|recipe| recipe.theme.name() == name).unwrap();
    rows(&shape.generate(recipe, &mut Seed(1).rng(0)).unwrap())
}

/// The distance to the last vertex, and how many edges Dijkstra's method looks at if it never skips a stale entry.
fn careless_dijkstra(rows: &[Vec<usize>]) -> (Option<usize>, usize) {
    let last = rows[0][0];
    let (mut distances, mut looked_at) = (vec![None; last + 1], 0);
    let mut heap = BinaryHeap::from([Reverse((0, 1))]);
    while let Some(Reverse((distance, vertex))) = heap.pop() {
        for edge in rows[1..].iter().filter(|edge| edge[0] == vertex) {
            looked_at += 1;
            if distances[edge[1]].is_none_or(|known| distance + edge[2] < known) {
                distances[edge[1]] = Some(distance + edge[2]);
                heap.push(Reverse((distance + edge[2], edge[1])));
            }
        }
    }
    (distances[last], looked_at)
}

#[test]
fn large_graphs_have_many_edges_and_a_way_through_with_no_rule_to_say_so() {
    for name in ["least-values", "greatest-values", "all-equal"] {
        let ends: BTreeSet<_> = extreme(ROADS, name)[1..].iter().map(|edge| (edge[0], edge[1])).collect();
        assert!(ends.len() > 700, "{name}");
    }
    for name in ["path", "grid", "ladder", "funnel"] {
        assert!(careless_dijkstra(&extreme(ROADS, name)).0.is_some(), "{name}");
    }
    assert!(careless_dijkstra(&extreme(ROADS, "heavy-path")).0 > Some(100_000_000));
}

#[test]
fn each_size_reaches_its_greatest_though_one_bounds_the_other() {
    let shape: Shape =
        "t: 1..50\nrepeat t where sum(n*m) <= 600:\n  n: 1..400  m: 1..400\n  repeat n:\n    a[m]: 0..1\n"
            .parse()
            .unwrap();
    let mut bounds = crate::shape::UnreachedBounds::of(&shape);
    assert_eq!(bounds.list().len(), 3);
    for recipe in Recipe::max_sizes(&shape) {
        bounds.add(shape.generate(recipe, &mut Seed(1).rng(0)).unwrap().as_bytes());
    }
    assert_eq!(bounds.list(), [""; 0]);
}

#[test]
fn a_funnel_makes_stale_entries_cost_the_square() {
    assert!(careless_dijkstra(&extreme(ROADS, "funnel")).1 > 199 * 199);
    assert!(careless_dijkstra(&extreme(ROADS, "random")).1 < 2000);
}

#[test]
fn exploring_meets_values_that_uniform_draws_never_give() {
    let is_met = |shape: &str, is_wanted: &dyn Fn(&[Vec<usize>]) -> bool| {
        let shape: Shape = shape.parse().unwrap();
        let input =
            |index| shape.generate(Recipe::exploring(&shape, 9, MAX_VALUE, index), &mut Seed(1).rng(index));
        (0..200).filter_map(input).any(|input| is_wanted(&rows(&input)))
    };
    let has_nine = |values: &mut dyn Iterator<Item = usize>| values.collect::<BTreeSet<_>>().len() == 9;
    assert!(is_met("repeat 9:\n  a[9]: 1..9\n", &|rows| {
        (0..9).all(|at| {
            has_nine(&mut rows[at].iter().copied()) && has_nine(&mut rows.iter().map(|row| row[at]))
        })
    }));
    assert!(is_met("x: 1..10^18\n", &|rows| rows[0][0] + 1 == 999_999_999_usize.pow(2)
        || (999_997..1_000_000_usize).any(|root| root.pow(3).abs_diff(rows[0][0]) <= 1)));
}

#[test]
fn one_of_the_greatest_trees_is_a_path() {
    let shape: Shape = "n: 2..500\np[n-1]: 1..index  where parents(p)\na[n]: 1..9".parse().unwrap();
    let path = Vec::from_iter((1..500).map(|parent| parent.to_string())).join(" ");
    let recipes = Recipe::max_sizes(&shape).into_iter().filter(|recipe| recipe.branching.is_some());
    let inputs: Vec<String> =
        recipes.filter_map(|recipe| shape.generate(recipe, &mut Seed(1).rng(0))).collect();
    assert!(inputs.iter().any(|input| input.contains(&path)));
}
