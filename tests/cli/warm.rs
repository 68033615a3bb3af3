//! Warm starts never change a verdict. Run these with `cargo test -- --ignored`.

use crate::support::{Desk, project};

/// What `stress` makes of a program that should print its input, the numbers 1 to 30 in turn; and how often the
/// program was started afresh, if it notes its parent's name in `STARTS`.
fn outcome(name: &str, source: &str, flags: &str) -> (Option<i32>, String, usize) {
    let desk = Desk::new();
    desk.script("gen", r#"echo "$1""#);
    desk.script("echo", "cat");
    desk.write("starts", "");
    desk.write(name, source.replace("STARTS", desk.path("starts").to_str().unwrap()));
    let ran = desk.run(&format!(
        "stress {name} --gen gen --ref echo --count 30 -j 1 --time-limit 1 --memory-limit 128 --allow starts {flags}"
    ));
    let verdict =
        ran.stdout.lines().find_map(|line| line.split_once(" (").filter(|(word, _)| word.len() <= 3));
    (
        ran.code,
        verdict.map_or("AC", |(word, _)| word).to_owned(),
        desk.read("starts").matches("solverlab").count(),
    )
}

#[track_caller]
fn both_ways(name: &str, source: &str, verdict: &str) {
    for flags in ["", "--fresh"] {
        let (code, found, _) = outcome(name, source, flags);
        assert_eq!((code, &*found), (Some(i32::from(verdict != "AC")), verdict), "{flags} {source}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_behaves_as_in_a_new_process() {
    for source in [
        "import sys\nsys.seen = getattr(sys, 'seen', 0) + 1\nprint(int(input()) * sys.seen)",
        "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())\nsys.exit()",
        "import os\nos.write(1, open(0, 'rb').read())\nos._exit(0)",
        "out = open(1, 'w')\nout.write(input())",
        "import atexit\natexit.register(print, input())",
        "import threading\nthreading.stack_size(1 << 26)\nthreading.Thread(target=lambda: print(input())).start()",
        "import os\nprint(0 if os.path.exists('left') else input())\nopen('left', 'w')",
        "import __main__\nn = input()\nif __name__ == '__main__': print(__main__.n)",
    ] {
        both_ways("a.py", source, "AC");
    }
    for (fault, verdict) in [
        ("import os; os.write(1, b'7'); os._exit(0)", "WA"),
        ("import atexit; atexit.register(print, 1)", "WA"),
        ("raise SystemExit(3)", "RE"),
        ("1 / 0", "RE"),
        ("any(iter(int, 1))", "TLE"),
        ("big = b'x' * (300 << 20)", "MLE"),
    ] {
        both_ways("a.py", &format!("n = int(input())\nprint(n)\nif n == 21: {fault}"), verdict);
    }
    // Were the seed shared, no draw would differ from the first.
    let draws = "import random\nn = input()\nwith open('STARTS', 'r+') as f:\n  x = str(random.random())\n  print(0 if x in f.read() else n)\n  f.write(x)";
    both_ways("a.py", draws, "AC");
}

#[test]
#[ignore = "needs Java"]
fn java_behaves_as_in_a_new_process() {
    let program = |body: &str| {
        format!(
            "import java.io.*; public class Main {{ static int runs; public static void main(String[] words) throws Exception {{
                int n = new java.util.Scanner(System.in).nextInt() * ++runs; {body} }} }}"
        )
    };
    for (body, verdict) in [
        ("try { System.out.println(n); System.exit(0); } finally { System.out.println(0); }", "AC"),
        ("new Thread(null, () -> System.out.println(n), \"big\", 1 << 26).start();", "AC"),
        ("new PrintStream(new FileOutputStream(FileDescriptor.out)).println(n);", "AC"),
        ("Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(n)));", "AC"),
        ("System.out.println(n); System.out.close();", "AC"),
        ("PrintWriter out = new PrintWriter(System.out); out.println(n); if (n != 21) out.flush();", "WA"),
        ("System.out.println(n); if (n == 21) System.exit(3);", "RE"),
        ("System.out.println(n); int zero = 1 / (n - 21);", "RE"),
        ("System.out.println(n); while (n == 21) runs++;", "TLE"),
        ("System.out.println(n); if (n == 21) words = new String[200_000_000];", "MLE"),
    ] {
        both_ways("Main.java", &program(body), verdict);
    }
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_cpp_behave_as_in_a_new_process() {
    both_ways(
        "a.c",
        "#include <stdio.h>\nint runs; int read() { int n; scanf(\"%d\", &n); return n; }\nint main() { printf(\"%d\", read() * ++runs); }",
        "AC",
    );
    let program = |fault| {
        format!(
            "#include <iostream>\nstruct Early {{ int n; Early() {{ std::cin >> n; }} ~Early() {{ std::cout << n; }} }} early;\nint main() {{ if (early.n == 21) {fault}; }}"
        )
    };
    for (fault, verdict) in [
        ("exit(0)", "AC"),
        ("_Exit(0)", "WA"),
        ("abort()", "RE"),
        ("for (;;) std::cout << \"flooding the output\"", "OLE"),
    ] {
        both_ways("a.cpp", &program(fault), verdict);
    }
}

#[test]
#[ignore = "needs Python"]
fn most_runs_are_warm_and_a_program_that_can_tell_is_never_accused() {
    let noting = "import os\nparent = open('/proc/self/stat').read().split()[3]\nname = open(f'/proc/{parent}/comm').read()\nprint(name, file=open('STARTS', 'a'))\n";
    let source = format!("{noting}print(input())");
    assert_eq!([outcome("a.py", &source, "").2, outcome("a.py", &source, "--fresh").2], [2, 30]);
    // What only warm starts give does not fail the run.
    let source = format!("{noting}n = input()\nprint(n if n != '21' or 'solverlab' in name else 0)");
    for flags in ["", "--fresh"] {
        let (code, found, _) = outcome("a.py", &source, flags);
        assert_eq!((code, &*found), (Some(0), "AC"));
    }
    // A sample of passes shows that this one passes only when warm.
    both_ways(
        "a.py",
        &format!("{noting}n = input()\nprint(0 if int(n) > 4 and 'solverlab' in name else n)"),
        "WA",
    );
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn every_fixture_and_problem_gets_the_same_verdict_both_ways() {
    let entries = |folder: &str| {
        std::fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path().display().to_string())
    };
    let solutions = entries("fixtures/solutions/accepted").chain(entries("fixtures/solutions/wrong"));
    let mut runs: Vec<Vec<String>> =
        solutions.filter(|path| !path.contains("read-above")).map(|path| vec![path]).collect();
    for problem in entries("tests/problems") {
        runs.push(vec![
            format!("{problem}/wrong.py"),
            format!("--ref={problem}/right.py"),
            format!("--gen={problem}/gen.py"),
        ]);
    }
    for words in runs {
        let [warm, fresh] = ["", "--fresh"].map(|flags| {
            let desk = Desk::new();
            let ran = desk.run_with(
                &format!("stress --problem coins --count 100 {flags}"),
                &words.iter().map(String::as_str).collect::<Vec<_>>(),
            );
            (ran.code, std::fs::read_to_string(desk.path("first-failure.in")).ok())
        });
        assert_eq!(warm, fresh, "{words:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_wrapped_stdout_starts_warm() {
    let source = "import io, os, sys\nclass Out(io.IOBase):\n  text = ''\n  def write(self, more): self.text += more\n  \
        def flush(self): os.write(1, self.text.encode()); self.text = ''\nsys.stdout = Out()\nprint(input())\n\
        parent = open('/proc/self/stat').read().split()[3]\n\
        open('STARTS', 'a').write(open(f'/proc/{parent}/comm').read())";
    let (code, _, fresh_starts) = outcome("p.py", source, "");
    assert!(code == Some(0) && fresh_starts < 10, "{fresh_starts}");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_behaves_as_in_a_new_process() {
    let read = "const text = require('fs').readFileSync(0, 'utf8');";
    for (source, verdict) in [
        (format!("{read} globalThis.seen = (globalThis.seen ?? 0) + 1; console.log(text * seen)"), "AC"),
        (format!("{read} console.log(text + (Array.prototype.mark ?? '')); Array.prototype.mark = 1"), "AC"),
        (format!("{read} console.log(text); process.exit(); console.log(1)"), "AC"),
        (format!("{read} setTimeout(() => console.log(text), 1)"), "AC"),
        (format!("{read} require('os'); console.log(text)"), "AC"),
        (
            "require('readline').createInterface({ input: process.stdin }).on('line', console.log)"
                .to_owned(),
            "AC",
        ),
        (format!("{read} console.log(text == 20 ? 0 : text)"), "WA"),
        (format!("{read} console.log(text); if (text == 20) null.field"), "RE"),
        (format!("{read} console.log(text); process.exitCode = text == 20 ? 3 : 0"), "RE"),
    ] {
        both_ways("p.js", &source, verdict);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn rust_starts_warm_and_behaves_as_in_a_new_process() {
    let source = |wrong_at: u32| {
        format!(
            "use std::io::Write;\nfn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
            let parent = std::fs::read(format!(\"/proc/{{}}/comm\", std::os::unix::process::parent_id())).unwrap();\n\
            std::fs::File::options().append(true).open(\"STARTS\").unwrap().write_all(&parent).unwrap();\n\
            assert_ne!(text.trim(), \"{wrong_at}\"); print!(\"{{text}}\"); }}"
        )
    };
    let (code, _, fresh_starts) = outcome("p.rs", &source(0), "");
    assert!(code == Some(0) && fresh_starts < 10, "{fresh_starts}");
    both_ways("p.rs", &source(20), "RE");
}
