//! A benchmark as one page that needs no network.

use askama::Template;

use crate::base::io::text::{counted, printable};
use crate::base::parallel::Completion;
use crate::base::render::chart::{Axis, Chart, Series, Style};
use crate::base::render::units::time;
use crate::bench::contestant::Clock;
use crate::bench::growth::{Sweep, sweeps};
use crate::bench::page::machine;
use crate::bench::ratio_bars::{Bar, Bars, Scale};
use crate::bench::standing::{Standing, TimedGroup, Verdict};
use crate::bench::text::{growth_lines, in_words, warnings};

#[derive(Template)]
#[template(path = "bench.html")]
struct Page {
    clock: &'static str,
    machine: String,
    warnings: Vec<String>,
    baseline: String,
    /// The ratios at the two ends of the bars' scale.
    scale: [String; 2],
    groups: Vec<GroupRatios>,
    growths: Vec<Growth>,
    cactus: Option<Chart>,
    scatter: Option<Chart>,
}

struct GroupRatios {
    name: String,
    cases: String,
    bars: Bars,
}

struct Growth {
    name: String,
    chart: Chart,
    lines: Vec<String>,
}

/// `groups` must not be empty.
pub(crate) fn page(groups: &[TimedGroup], completion: Completion) -> String {
    let scale = Scale::covering(
        groups.iter().flat_map(|group| &group.standings).filter_map(|standing| standing.ratio),
    );
    let ratios = |group: &TimedGroup| GroupRatios {
        name: printable(&group.label.name).into_owned(),
        cases: counted(group.standings[0].cases, "case"),
        bars: scale.bars(group.standings.iter().map(bar)),
    };
    let names: Vec<String> =
        groups[0].standings.iter().map(|standing| printable(&standing.solver).into_owned()).collect();
    let case_times: Vec<Vec<Option<f64>>> = (0..names.len()).map(|at| case_times(groups, at)).collect();
    let mut warnings = warnings(groups);
    if completion == Completion::Partial {
        warnings.push("The run was cut short, and shows only the groups that were finished".to_owned());
    }
    let page = Page {
        clock: if groups[0].standings[0].clock == Clock::Cpu { "CPU time" } else { "Wall-clock time" },
        machine: machine(),
        warnings,
        baseline: names[0].clone(),
        scale: scale.ends(),
        groups: groups.iter().map(ratios).collect(),
        growths: sweeps(groups).iter().filter_map(growth).collect(),
        cactus: cactus(&names, &case_times),
        scatter: scatter(&names, &case_times),
    };
    page.to_string()
}

fn bar(standing: &Standing) -> Bar<'_> {
    let value = standing.ns_per_case.map(time).unwrap_or_default();
    Bar { name: &standing.solver, ratio: standing.ratio, value, verdict: in_words(standing) }
}

/// One contestant's time on every case of every group.
fn case_times(groups: &[TimedGroup], contestant: usize) -> Vec<Option<f64>> {
    let right = groups.iter().filter(|group| group.standings[contestant].verdict != Verdict::Wrong);
    right.flat_map(|group| group.race.case_times(&group.race.timings[contestant])).collect()
}

fn growth(sweep: &Sweep<'_>) -> Option<Growth> {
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
    Some(Growth {
        name: printable(sweep.name).into_owned(),
        chart: Chart::new(&x, &y, series),
        lines: growth_lines(&sweep.growth()),
    })
}

fn cactus(names: &[String], case_times: &[Vec<Option<f64>>]) -> Option<Chart> {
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
    Some(Chart::new(&x, &y, names.iter().zip(case_times).map(series).collect()))
}

/// Of the first two contestants that have times.
fn scatter(names: &[String], case_times: &[Vec<Option<f64>>]) -> Option<Chart> {
    let mut timed = names.iter().zip(case_times).filter(|(_, times)| times.iter().any(Option::is_some));
    let ((first, first_times), (second, second_times)) = (timed.next()?, timed.next()?);
    let points: Vec<(f64, f64)> =
        first_times.iter().zip(second_times).filter_map(|(a, b)| a.zip(*b)).collect();
    points.first()?;
    let [x, y] = [first, second].map(|name| Axis::of_times(name, points.iter().flat_map(|&(a, b)| [a, b])));
    let equal = Series::line("equal time", x.ends().map(|end| (end, end)));
    Some(Chart::new(&x, &y, vec![Series { name: "a case".to_owned(), points, style: Style::Dots }, equal]))
}
