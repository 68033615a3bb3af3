//! Limits that charge a program for its own work, and nothing else.

use crate::support::Desk;

#[test]
#[ignore = "waits for real processes"]
fn waiting_for_a_core_or_for_us_is_not_charged() {
    let desk = Desk::new();
    for case in 0..16 {
        desk.write(&format!("suite/{case}.in"), "1234567 ".repeat(1 << 18));
        desk.write(&format!("suite/{case}.ans"), "1234567 ".repeat(1 << 18));
    }
    desk.run("judge --suite suite -j 16 --time-limit 0.1 -- cat").exits(0);
}

#[test]
fn a_mention_of_running_out_of_memory_is_not_the_thing() {
    let desk = Desk::with_case();
    desk.script("program", "echo 'not a MemoryError, nor std::bad_alloc' >&2; exit 1");
    desk.run("judge program --suite suite").exits(1).says("RE program");
}

#[test]
fn a_compiler_is_stopped_and_a_full_cache_is_no_compile_error() {
    let desk = Desk::with_case();
    desk.write("a.c", "");
    desk.script("cc", r#"test "$1" = --version || sleep 600"#);
    desk.run("judge a.c --suite suite --compiler ./cc --compile-time-limit 0.2")
        .exits(1)
        .says("CE a.c")
        .says("time limit");
    desk.script("cc", "echo 'ld: final link failed: No space left on device' >&2; exit 1");
    desk.run("judge a.c --suite suite --compiler ./cc").exits(2).says("cannot write a build");
}

#[test]
fn a_damaged_build_is_made_again() {
    let desk = Desk::with_case();
    desk.write("a.c", "");
    desk.script("three", "echo 3");
    desk.script("cc", r#"while [ $# -gt 0 ]; do [ "$1" = -o ] && cp three "$2"; shift; done; exit 0"#);
    let judge = || {
        let output = desk
            .command("judge a.c --suite suite --compiler ./cc", &[])
            .env("SOLVERLAB_CACHE", "cache")
            .output();
        crate::support::Ran::from(output.unwrap()).exits(0)
    };
    judge();
    let program = format!("cache/{}/program", desk.list("cache")[0]);
    for damage in ["", "#!/bin/sh\necho 4"] {
        desk.write(&program, damage);
        judge();
    }
    std::fs::remove_file(desk.path(&program)).unwrap();
    judge();
}

#[test]
#[ignore = "waits for real processes"]
fn a_generator_with_few_inputs_is_not_taken_for_many() {
    let desk = Desk::new();
    desk.script("echo", "cat");
    for (generator, cause) in
        [("echo $(($1 / 20))", "seeded from the clock"), ("echo $(($1 % 3))", "few inputs")]
    {
        desk.script("gen", generator);
        desk.run("stress echo --gen gen --ref echo --count 50")
            .exits(0)
            .says("on 3 distinct inputs")
            .says(cause);
    }
}

#[test]
#[ignore = "waits for real processes"]
fn a_deterministic_failure_is_preferred_and_stays_so() {
    let desk = Desk::new();
    // Each input is shorter than the last, and all but the third and fourth fail only on every other run.
    desk.script("gen", "seq $((12 - $1))");
    desk.script("zero", "echo 0");
    let toggle = desk.path("toggle");
    desk.script(
        "program",
        &format!(
            "case $(wc -l) in 9|8) echo 1;; *) rmdir '{0}' || {{ mkdir '{0}'; exec echo 1; }}; echo 0;; esac",
            toggle.display()
        ),
    );
    desk.run("stress program --gen gen --ref zero --count 11 -j 1 --allow .")
        .exits(1)
        .says("fails every time");
    assert_eq!(desk.read("counterexample.in").lines().count(), 8);
}

#[test]
fn a_bot_takes_arguments_and_may_be_given_time_to_load() {
    let desk = crate::bots::bot("");
    desk.script("slow", &format!("sleep $1; exec '{}'", desk.path("bot").display()));
    let play =
        |limit| desk.run_with(&format!("bingo sim --games 1 --startup-limit {limit} random"), &["slow 0.5"]);
    play("0.1").exits(2).says("startup limit of 100ms").says("--startup-limit");
    play("60").exits(0);
}
