//! What `-h` shows of each verb: the flags that most people need, on one screen. `--help` has them all.

use clap::{Arg, Command};

/// Each verb's flags, the most needed first.
const SHOWN: [(&str, &str); 7] = [
    ("judge", "statement suite checker tolerance time-limit summary feedback"),
    ("stress", "ref statement gen shape validator checker time time-limit"),
    ("shrink", "ref statement validator checker time-limit"),
    ("worst", "statement shape validator time time-limit"),
    ("bench", "gen suite size maximize minimize scorer baseline html"),
    ("suite", "ref out statement shape gen validator wrong partial format"),
    ("score", "ref wrong out min-score time"),
];

/// Words that fit one line of a narrow terminal.
const SUMMARIES: [(&str, &str); 21] = [
    ("baseline", "A saved --csv to compare with"),
    ("checker", "Decides whether an output is right"),
    ("feedback", "Write a page for each student"),
    ("format", "plain, oj or kattis"),
    ("gen", "Prints one input, given a seed"),
    ("html", "Write a page with charts"),
    ("min-score", "Exit 1 below this share, such as 90%"),
    ("out", "The folder to write"),
    ("partial", "Such as brute.py=20"),
    ("ref", "A program whose answers are right"),
    ("scorer", "Given INPUT OUTPUT, prints Score = N"),
    ("shape", "A shape file, or example inputs"),
    ("size", "Sizes for --gen, such as 1k,10k"),
    ("statement", "The problem's statement"),
    ("suite", "A folder or zip of cases, or a package"),
    ("summary", "Write a CSV row for each program"),
    ("time", "Stop after this long"),
    ("time-limit", "CPU time for one run [default: 2s]"),
    ("tolerance", "Take numbers within this error"),
    ("validator", "Exits with 0 or 42 on a legal input"),
    ("wrong", "Known wrong solutions"),
];

pub(super) fn shortened(tree: Command) -> Command {
    SHOWN.into_iter().fold(tree, |tree, (verb, shown)| {
        tree.mut_subcommand(verb, |verb| verb.mut_args(|flag| shortened_flag(flag, shown)))
    })
}

fn shortened_flag(flag: Arg, shown: &str) -> Arg {
    let Some(name) = flag.get_long().map(String::from) else { return flag };
    let Some(index) = shown.split(' ').position(|other| other == name) else {
        // After those that are shown.
        let order = flag.get_display_order() + shown.len();
        return flag.hide_short_help(true).display_order(order);
    };
    let flag = flag.help_heading(None::<&str>).display_order(index);
    match (SUMMARIES.iter().find(|(other, _)| *other == name), flag.get_help().cloned()) {
        (Some((_, summary)), Some(whole)) => flag.long_help(whole).help(*summary),
        _ => flag,
    }
}
