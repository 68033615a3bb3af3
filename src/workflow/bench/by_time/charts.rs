//! Times, as the page shows them.

use crate::base::io::text::{counted, printable};
use crate::base::render::chart::{Axis, Chart, Series, Style};
use crate::base::render::units::time;
use crate::bench::contestant::Clock;
use crate::bench::growth::{Sweep, sweeps};
use crate::bench::ratio_bars::Bar;
use crate::bench::standing::{Standing, TimedGroup};
use crate::bench::text::{growth_lines, in_words, warnings};
use crate::workflow::bench::page::{Figure, GroupRatios, Page};

/// `groups` must not be empty.
pub(super) fn page(groups: &[TimedGroup]) -> Page {
    let names: Vec<String> =
        groups[0].standings.iter().map(|standing| printable(&standing.solver).into_owned()).collect();
    let case_times: Vec<Vec<Option<f64>>> = (0..names.len()).map(|at| case_times(groups, at)).collect();
    let mut figures: Vec<Figure> = sweeps(groups).iter().filter_map(growth).collect();
    figures.extend(cactus(&names, &case_times));
    figures.extend(scatter(&names, &case_times));
    Page {
        measure: if groups[0].standings[0].clock == Clock::Cpu { "CPU time" } else { "Wall-clock time" },
        warnings: warnings(groups),
        title: format!("Time against {}", names[0]),
        key: "Each dot is a contestant's time over the baseline's, and its bar the 95% interval. Left is faster.",
        groups: groups.iter().map(ratios).collect(),
        figures,
    }
}

fn ratios(group: &TimedGroup) -> GroupRatios {
    let bar = |standing: &Standing| Bar {
        name: standing.solver.clone(),
        ratio: standing.ratio,
        value: standing.ns_per_case.map(time).unwrap_or_default(),
        verdict: in_words(standing),
    };
    GroupRatios {
        name: printable(&group.label.name).into_owned(),
        subtitle: counted(group.standings[0].cases, "case"),
        bars: group.standings.iter().map(bar).collect(),
        remarks: Vec::new(),
    }
}

/// One contestant's time on every case of every group.
fn case_times(groups: &[TimedGroup], contestant: usize) -> Vec<Option<f64>> {
    let right = groups.iter().filter(|group| !group.standings[contestant].is_out());
    right.flat_map(|group| group.race.case_times(&group.race.timings[contestant])).collect()
}

fn growth(sweep: &Sweep<'_>) -> Option<Figure> {
    let series = |(at, name): (usize, &str)| {
        let points =
            sweep.standings_of(at).filter_map(|(size, standing)| Some((size, standing.ns_per_case?)));
        Series { style: Style::LineAndDots, ..Series::line(&printable(name), points) }
    };
    let series: Vec<Series> = sweep.names().enumerate().map(series).collect();
    let points = || series.iter().flat_map(|series| &series.points);
    points().next()?;
    let (x, y) = (
        Axis::of_sizes("n", points().map(|point| point.0)),
        Axis::of_times("time a case", points().map(|point| point.1)),
    );
    Some(Figure {
        title: "Growth",
        subtitle: printable(sweep.name).into_owned(),
        caption: "Time for one case against size, on log axes, where a power is a straight line.",
        chart: Chart::new(&x, &y, series),
        remarks: growth_lines(&sweep.growth()),
    })
}

fn cactus(names: &[String], case_times: &[Vec<Option<f64>>]) -> Option<Figure> {
    let cases = case_times.iter().map(Vec::len).max()? as u32;
    case_times.iter().flatten().flatten().next()?;
    let series = |(name, times): (&String, &Vec<Option<f64>>)| {
        let mut times: Vec<f64> = times.iter().flatten().copied().collect();
        times.sort_by(f64::total_cmp);
        let style = if cases < 30 { Style::LineAndDots } else { Style::Line };
        Series { style, ..Series::line(name, (1..).map(f64::from).zip(times)) }
    };
    let mut round_steps = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10u32.pow(power)));
    let x = Axis::linear("cases solved", 0, cases, round_steps.find(|step| cases / step <= 5)?, "");
    let y = Axis::of_times("time allowed a case", case_times.iter().flatten().flatten().copied());
    let caption =
        "How many cases each solves, if a case is allowed this much time. Lower and farther right is better.";
    Some(Figure::new(
        "Cactus plot",
        caption,
        Chart::new(&x, &y, names.iter().zip(case_times).map(series).collect()),
    ))
}

/// Of the first two contestants that have times.
fn scatter(names: &[String], case_times: &[Vec<Option<f64>>]) -> Option<Figure> {
    let mut timed = names.iter().zip(case_times).filter(|(_, times)| times.iter().any(Option::is_some));
    let ((first, first_times), (second, second_times)) = (timed.next()?, timed.next()?);
    let points: Vec<(f64, f64)> =
        first_times.iter().zip(second_times).filter_map(|(a, b)| a.zip(*b)).collect();
    points.first()?;
    let [x, y] = [first, second].map(|name| Axis::of_times(name, points.iter().flat_map(|&(a, b)| [a, b])));
    let equal = Series::line("equal time", x.ends().map(|end| (end, end)));
    let dots = Series { name: "a case".to_owned(), points, style: Style::Dots };
    let caption = "Each dot is a case that both solved. Below the line, the second contestant is the faster.";
    Some(Figure::new("Case by case", caption, Chart::new(&x, &y, vec![dots, equal])))
}
