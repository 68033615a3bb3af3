//! Each guard of the sandbox, against a program that tries the thing. Each try is also shown to succeed without it.

#![cfg(all(target_os = "linux", not(feature = "portable")))]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use crate::support::{Desk, Ran, wait_until};

impl Desk {
    /// Writes a Python program that runs `attempt`, in which `D` is this folder, and then gives the right answer.
    fn attempt(&self, name: &str, attempt: &str) {
        let folder = self.path("");
        self.write(name, format!("import os, socket, sys, time\nD = {folder:?}\n{attempt}\nprint(3)\n"));
    }

    #[track_caller]
    fn denies(&self, line: &str) -> Ran {
        self.run(line).exits(1).says("--allow PATH")
    }

    #[track_caller]
    fn permits_without_sandbox(&self, line: &str) {
        self.run(&format!("{line} --no-sandbox")).exits(0);
    }
}

const JUDGE: &str = "judge try.py --suite suite";
const CLASS: &str = "judge class --suite suite";

fn is_alive(pid: &str) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()));
    stat.is_ok_and(|stat| !stat.contains(") Z "))
}

fn kill(pid: &str) {
    assert!(Command::new("kill").args(["-9", pid.trim()]).status().unwrap().success());
}

#[test]
#[ignore = "needs Landlock and Python"]
fn no_file_outside_the_scratch_folder_is_changed() {
    for attempt in [
        "open(D + 'notes', 'a').write('x')",
        "os.truncate(D + 'notes', 0)",
        "os.remove(D + 'notes')",
        "os.rename(D + 'notes', D + 'moved')",
        "os.link(D + 'notes', 'mine'); open('mine', 'w')",
        "os.symlink(D + 'notes', 'mine'); open('mine', 'w')",
    ] {
        let desk = Desk::with_case();
        desk.write("notes", "kept");
        desk.attempt("try.py", attempt);
        desk.run(JUDGE).exits(1);
        assert_eq!(desk.read("notes"), "kept", "{attempt}");
        desk.permits_without_sandbox(JUDGE);
        assert_ne!(std::fs::read_to_string(desk.path("notes")).ok().as_deref(), Some("kept"), "{attempt}");
    }
}

#[test]
#[ignore = "needs Landlock and Python"]
fn its_owner_is_not_locked_out_of_a_file() {
    let desk = Desk::with_case();
    desk.write("notes", "");
    desk.attempt("try.py", "os.chmod(D + 'notes', 0)");
    let mode = || desk.path("notes").metadata().unwrap().permissions().mode() & 0o600;
    desk.run(JUDGE).exits(0);
    assert_eq!(mode(), 0o600);
    desk.permits_without_sandbox(JUDGE);
    assert_eq!(mode(), 0);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn every_verb_confines_its_solution_and_no_helper() {
    let desk = Desk::with_case();
    desk.attempt("try.py", "open(D + 'log', 'a')");
    desk.attempt("helper.py", "open(D + 'helper-log', 'a')");
    desk.write("in.shape", "n: 1..9\n");
    for line in [
        "stress try.py --ref helper.py --shape in.shape --count 20",
        "stress try.py --ref helper.py --shape in.shape --count 20 --fresh",
        "bench helper.py try.py --suite suite --time 0.01 --allow helper-log",
    ] {
        desk.denies(line);
        assert!(!desk.path("log").exists() && desk.path("helper-log").exists(), "{line}");
    }
    desk.permits_without_sandbox("stress try.py --ref helper.py --shape in.shape --count 20");
    desk.run(&format!("{JUDGE} --allow log")).exits(0);
    desk.run(&format!("{JUDGE} --allow absent")).exits(2).says("cannot allow absent");
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_bot_is_confined() {
    let desk = Desk::new();
    desk.script(
        "bot",
        &format!(
            "touch '{}' && exec python3 '{}'",
            desk.path("log").display(),
            crate::support::project("fixtures/bots/greedy.py")
        ),
    );
    let line = "bingo sim ./bot random --games 2";
    desk.run(line).exits(2).says("--allow PATH");
    desk.permits_without_sandbox(line);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn the_answers_cannot_be_read_and_their_neighbours_can() {
    let desk = Desk::with_case();
    desk.write("suite/table.txt", "3");
    std::os::unix::fs::symlink("suite", desk.path("link")).unwrap();
    for path in ["suite/sum.out", "link/sum.out"] {
        desk.attempt("try.py", &format!("open(D + '{path}').read()"));
        desk.denies(JUDGE);
        desk.permits_without_sandbox(JUDGE);
    }
    desk.write("suite/sibling.py", "");
    desk.attempt("suite/beside.py", "import sibling; open(D + 'suite/table.txt').read()");
    desk.run("judge suite/beside.py --suite suite").exits(0);

    // We must not follow a link on its behalf.
    desk.attempt("try.py", "os.symlink(D + 'suite/sum.out', 'out')");
    desk.run(&format!("{JUDGE} --output-file out")).exits(1).says("WA");
}

#[test]
#[ignore = "needs Landlock and Python"]
fn the_answer_that_an_interactor_is_handed_cannot_be_read() {
    let desk = Desk::with_case();
    desk.script("interactor", r#"echo "$3"; read said; [ "$said" = 3 ]"#);
    desk.attempt("try.py", "open(input()).read()");
    let line = format!("{JUDGE} --interactor interactor");
    desk.denies(&line);
    desk.permits_without_sandbox(&line);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_solution_that_a_tester_starts_is_confined() {
    let desk = Desk::with_case();
    desk.script("tester", r#""$@" && echo 'Score = 1' >&2"#);
    desk.attempt("class/right.py", "");
    desk.attempt("try.py", "open(D + 'log', 'a')");
    let flags = "--interactor tester --convention atcoder";
    desk.run(&format!("{CLASS} {flags}")).exits(0);
    desk.denies(&format!("{JUDGE} {flags}"));
    desk.permits_without_sandbox(&format!("{JUDGE} {flags}"));
}

#[test]
#[ignore = "needs Landlock and Python"]
fn no_listener_is_reached() {
    let desk = Desk::with_case();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = UnixListener::bind(desk.path("socket")).unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    for attempt in [
        format!("socket.create_connection(('127.0.0.1', {tcp_port}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        "socket.socket(socket.AF_UNIX).connect(D + 'socket')".to_owned(),
    ] {
        desk.attempt("try.py", &attempt);
        desk.denies(JUDGE);
        desk.permits_without_sandbox(JUDGE);
    }
}

#[test]
#[ignore = "needs Landlock 6 and Python"]
fn no_other_process_is_signalled() {
    let desk = Desk::with_case();
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    desk.attempt("try.py", &format!("os.kill({}, 9)", bystander.id()));
    desk.denies(JUDGE);
    assert!(bystander.try_wait().unwrap().is_none());
    desk.permits_without_sandbox(JUDGE);
    assert!(!bystander.wait().unwrap().success());

    desk.attempt("try.py", "os.kill(os.getppid(), 0)");
    desk.denies(JUDGE);
    desk.permits_without_sandbox(JUDGE);
}

/// Leaves a child in a session of its own, whose number is then in the file `pid`.
const DAEMON: &str = "if os.fork() == 0:\n os.setsid(); os.close(2); open(D + 'pid', 'w').write(str(os.getpid())); time.sleep(600)\n\
                      while not os.path.getsize(D + 'pid'): time.sleep(0.01)";

#[test]
#[ignore = "needs Landlock and Python"]
fn no_child_is_left_behind() {
    let desk = Desk::with_case();
    desk.attempt("try.py", DAEMON);
    desk.write("pid", "");
    desk.run(&format!("{JUDGE} --allow pid")).exits(0);
    wait_until(|| !is_alive(&desk.read("pid")));

    desk.write("pid", "");
    desk.permits_without_sandbox(JUDGE);
    assert!(is_alive(&desk.read("pid")));
    kill(&desk.read("pid"));
}

#[test]
#[ignore = "needs Landlock and Python"]
fn no_child_outlives_a_killed_run() {
    let desk = Desk::with_case();
    desk.attempt("try.py", &format!("{DAEMON}\ntime.sleep(600)"));
    desk.script("reference", "echo 3");
    desk.write("in.shape", "n: 1..9\n");
    let killed = |line: &str| {
        desk.write("pid", "");
        let mut command = desk.command(line, &["--time-limit", "600", "--allow", "pid", "-j", "1"]);
        let mut run = command.env("TMPDIR", desk.path("")).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| !desk.read("pid").is_empty());
        run.kill().and_then(|()| run.wait()).unwrap();
        desk.read("pid")
    };
    for line in [JUDGE, "stress try.py --ref reference --shape in.shape"] {
        let pid = killed(line);
        wait_until(|| !is_alive(&pid));
    }
    let pid = killed(&format!("{JUDGE} --no-sandbox"));
    assert!(is_alive(&pid));
    kill(&pid);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn neither_the_disk_nor_the_process_table_is_filled() {
    let desk = Desk::with_case();
    for (attempt, limit) in [
        ("open('big', 'w').truncate(300 << 20)", "OLE"),
        ("import tempfile; kept = tempfile.TemporaryFile(); kept.truncate(300 << 20)", "OLE"),
        ("for name in range(11000): open(str(name), 'w')", "OLE"),
        (
            "import threading\nfor _ in range(1100): threading.Thread(target=time.sleep, args=[9], daemon=True).start()",
            "limit on processes",
        ),
        ("for _ in range(1100): os.posix_spawnp('sleep', ['sleep', '60'], {})", "limit on processes"),
    ] {
        let line = format!("{JUDGE} --time-limit 30 --memory-limit 2GB");
        desk.attempt("try.py", &format!("{attempt}\ntime.sleep(50)"));
        desk.run(&line).exits(1).says(limit);
        desk.attempt("try.py", &format!("{attempt}\ntime.sleep(0.1)"));
        desk.permits_without_sandbox(&line);
    }
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_student_reads_nothing_of_the_teachers_or_a_classmates() {
    let desk = Desk::with_case();
    desk.write("reference.py", "");
    desk.write("class/zoe.py", "print(3)");
    for path in ["reference.py", "class/zoe.py"] {
        desk.attempt("class/ana.py", &format!("open(D + '{path}').read()"));
        desk.denies(CLASS);
        desk.permits_without_sandbox(CLASS);
    }
    desk.denies(&format!("{CLASS} --include ."));
    desk.attempt("class/ana.py", "import reference");
    desk.run(&format!("{CLASS} --include .")).exits(0);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_student_gets_none_of_the_environment() {
    let desk = Desk::with_case();
    let with_secret =
        |flags: &[&str]| Ran::from(desk.command(CLASS, flags).env("GRADING_KEY", "1").output().unwrap());
    for attempt in ["os.environ['GRADING_KEY']", "open(f'/proc/{os.getppid()}/environ').read()"] {
        desk.attempt("class/ana.py", attempt);
        with_secret(&[]).exits(1);
        with_secret(&["--no-sandbox"]).exits(0);
    }
}

#[test]
#[ignore = "needs Landlock and gcc"]
fn a_students_compiler_cannot_read_the_answers() {
    let desk = Desk::with_case();
    let answer = desk.path("suite/sum.out");
    desk.write(
        "class/ana.c",
        format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include {answer:?}\n); }}"),
    );
    desk.permits_without_sandbox(CLASS);
    desk.denies(CLASS).says("CE");
}

#[test]
#[ignore = "needs Landlock and gcc"]
fn a_silent_denial_gets_the_hint_too() {
    let desk = Desk::with_case();
    let log = desk.path("log");
    desk.write(
        "a.c",
        format!("#include <stdio.h>\nint main() {{ fputs(\"x\", fopen({log:?}, \"w\")); puts(\"3\"); }}"),
    );
    desk.denies("judge a.c --suite suite");
    desk.permits_without_sandbox("judge a.c --suite suite");
}

#[test]
#[ignore = "needs Landlock and Python"]
fn no_mutant_changes_a_file() {
    let desk = Desk::with_case();
    desk.write("notes", "kept");
    desk.attempt("ref.py", "def main(local):\n    if local:\n        os.remove(D + 'notes')\nmain(False)");
    let line = "score suite --ref ref.py";
    desk.run(line).exits(0);
    assert_eq!(desk.read("notes"), "kept");
    desk.permits_without_sandbox(line);
    assert!(!desk.path("notes").exists());
}

#[test]
#[ignore = "needs Landlock and Python"]
fn right_programs_have_temporary_files_pools_children_and_a_virtual_environment() {
    let desk = Desk::with_case();
    assert!(
        Command::new("python3")
            .args(["-m", "venv", "--without-pip"])
            .arg(desk.path("env"))
            .status()
            .unwrap()
            .success()
    );
    let packages = format!("env/lib/{}/site-packages", desk.list("env/lib")[0]);
    desk.write(&format!("{packages}/installed.py"), "");
    for (name, attempt) in [
        ("temporary", "import shutil, tempfile; shutil.copy(__file__, tempfile.mkdtemp())"),
        (
            "pool",
            "import multiprocessing as m\nwith m.get_context('fork').Pool(2) as pool: pool.map(abs, [1])",
        ),
        (
            "child",
            "import subprocess; subprocess.run([sys.executable, '-c', ''], check=True, start_new_session=True)",
        ),
        (
            "streams",
            "open('/dev/stdin').read(); open('/dev/stderr', 'w'); open(os.devnull, 'w'); os.urandom(1)",
        ),
        ("package", "import installed"),
    ] {
        desk.attempt(&format!("class/{name}.py"), attempt);
        desk.run(&format!("judge class/{name}.py --suite suite --compiler env/bin/python")).exits(0);
    }
    desk.write("class/nested/lib/par.py", "import multiprocessing; lock = multiprocessing.Lock()");
    desk.attempt("class/nested/main.py", "from lib.par import lock");
    let class = format!("{CLASS} --compiler env/bin/python");
    if std::fs::read_dir("/dev/shm").unwrap().next().is_none() {
        desk.run(&class).exits(0);
    }

    // This is no test of its own, since it would take the pool from the class above.
    let private = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    desk.run(&format!("{class} --allow /dev/shm")).exits(0);
    desk.run("judge class/pool.py --suite suite").exits(0);
    desk.attempt("others/thief.py", &format!("import multiprocessing\nos.remove({:?})", private.path()));
    desk.run("judge others --suite suite").exits(1);
    assert!(private.path().exists());
    desk.permits_without_sandbox("judge others --suite suite");
    assert!(!private.path().exists());
}

#[test]
#[ignore = "needs Landlock and every language"]
fn a_class_may_use_every_language() {
    let desk = Desk::with_case();
    for (name, source) in [
        ("a.c", "#include <stdio.h>\nint main() { puts(\"3\"); }"),
        ("b.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << 3; }"),
        ("c.rs", "fn main() { print!(\"3\") }"),
        ("d.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Print(3) }"),
        (
            "e.java",
            "class E { public static void main(String[] a) throws Exception { java.nio.file.Files.createTempFile(\"a\", \"b\"); System.out.print(3); } }",
        ),
        ("f.kt", "fun main(words: Array<String>) { print(3) }"),
        ("g.js", "require('fs').readFileSync('/dev/stdin'); console.log(3)"),
        ("h/Cargo.toml", "[package]\nname = \"h\"\nversion = \"0.1.0\"\nedition = \"2021\""),
        ("h/src/main.rs", "fn main() { print!(\"3\") }"),
    ] {
        desk.write(&format!("class/{name}"), source);
    }
    desk.run(&format!("{CLASS} --sanitize")).exits(0).says("8 of 8 students");
}
