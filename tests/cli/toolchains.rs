//! Source files in each language. Run these with `cargo test -- --ignored`.

use crate::support::{Desk, project};

fn fixtures(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(project(&format!("fixtures/solutions/{folder}"))).unwrap();
    entries.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned()).collect()
}

fn judged(name: &str, source: impl AsRef<[u8]>, flags: &str) -> crate::support::Ran {
    let desk = Desk::with_case();
    desk.write(name, source);
    desk.run_with(&format!("judge --suite suite --time-limit 20 {flags} --"), &[name])
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn the_right_solutions_pass() {
    for solution in fixtures("accepted") {
        Desk::new().run_with("stress --problem coins --count 150", &[&solution]).exits(0);
    }
    Desk::new().run("judge --problem coins @fixtures/solutions/accepted/search.cpp --sanitize").exits(0);
}

#[test]
#[ignore = "needs g++"]
fn each_wrong_solution_gets_its_verdict_on_a_small_board() {
    for solution in fixtures("wrong") {
        let (desk, source) = (Desk::new(), std::fs::read_to_string(&solution).unwrap());
        let verdict = source.lines().find_map(|line| line.strip_prefix("// verdict: ")).unwrap();
        let ran = desk
            .run_with("stress --problem coins --count 5000", &[&solution])
            .exits(1)
            .says(&format!("\n{verdict} ("));
        assert_eq!(
            ran.stdout.contains("varies between runs"),
            solution.contains("read-above"),
            "{}",
            ran.stdout
        );
        // Running off the end of a row takes a full-width board of two rows.
        let most = if solution.contains("wall-before-bounds") { 40 } else { 30 };
        assert!(desk.read("counterexample.in").matches(['.', '#', 'o']).count() <= most, "{}", ran.stdout);
    }
}

#[test]
#[ignore = "needs gcc, g++, Python, Java and Node.js"]
fn every_language_has_online_judge_a_deep_stack_and_compile_errors() {
    for (name, source) in [
        (
            "a.c",
            "#include <stdio.h>\nint f(int n){volatile char p[99];p[0]=0;return n?f(n-1)+p[0]:3;}\nint main(){\n#ifdef ONLINE_JUDGE\nprintf(\"%d\",f(1000000));\n#endif\n}",
        ),
        ("-두 동전.cpp", "\u{feff}#include <iostream>\r\nint main(){std::cout<<2+ONLINE_JUDGE;} // 동전\r\n"),
        ("a b.rs", "fn main(){if cfg!(ONLINE_JUDGE){print!(\"3\")}}"),
        ("a.py", "import os\nprint(2+int(os.environ['ONLINE_JUDGE']))"),
        (
            "a.js",
            "const f=n=>n?f(n-1)+0:require('fs').readFileSync('/dev/stdin','utf8').length-1;console.log(f(200000))",
        ),
        (
            "a.java",
            "class A{static int f(int n){return n>0?f(n-1):3;}public static void main(String[] a){if(Boolean.getBoolean(\"ONLINE_JUDGE\"))System.out.print(f(1000000));}}",
        ),
    ] {
        judged(name, source, "").exits(0);
        judged(name, format!("{source}\n)"), "").exits(1).says("does not compile").says("CE ");
    }
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn sources_run_whatever_their_names_and_encoding() {
    let java = "package 백준.bfs;\r\n// 두 동전\r\npublic class 두동전 { public static void main(String[] a) { System.out.print(\"두동전\".length()); } }";
    let cp949 = |text| encoding_rs::EUC_KR.encode(text).0;
    judged("내 풀이/BOJ 16197.java", java, "").exits(0);
    judged("Main.java", cp949(java), "").exits(0);
    judged("a.py", cp949("print(len('두동전'))"), "").exits(0);
    // Left to guess, nobody would take this one byte for a Greek letter.
    judged("a.py", b"# coding: iso-8859-7\nprint(ord('\xe1') - 942)", "").exits(0);
    judged("a.py", b"print(len('Gr\xf6\xdfe') - 2)", "").exits(0);
    judged("a.cpp", cp949("#include <cstdio>\nint main(){puts(\"3\");} // 동전"), "").exits(0);
}

#[test]
#[ignore = "needs Java"]
fn a_jvm_starts_under_a_small_memory_limit_and_is_held_to_it() {
    let java = |megabytes| {
        format!(
            "class A{{public static void main(String[] a){{System.out.print(3+(new byte[{megabytes}<<20])[0]);}}}}"
        )
    };
    judged("A.java", java(1), "--memory-limit 32").exits(0);
    judged("A.java", java(100), "--memory-limit 32").exits(1).says("MLE");
}

#[test]
#[ignore = "needs g++"]
fn sanitizers_fail_a_program_that_is_right_by_luck() {
    let source = "#include <cstdio>\nint a[4],b[4];int main(int n,char**){printf(\"%d\",3+(a[n+3]&&b[0]));}";
    judged("a.cpp", source, "--flags=-O0").exits(0);
    judged("a.cpp", source, "--flags=-O0 --sanitize").exits(1).says("RE").says("out of bounds");
}

#[test]
#[ignore = "needs g++"]
fn sanitizing_is_suggested_where_it_may_help() {
    let desk = Desk::with_case();
    desk.write("a.cpp", "int main(){for(volatile int i=0;;i=0);}");
    desk.run("judge a.cpp --suite suite --time-limit 0.1").exits(1).says("try --sanitize");
}

#[test]
#[ignore = "needs g++"]
fn a_redirected_input_gets_a_hint() {
    let source = "#include <cstdio>\nint main(){freopen(\"input.txt\",\"r\",stdin);int a=0,b=0;scanf(\"%d %d\",&a,&b);printf(\"%d\",a+b);}";
    judged("a.cpp", source, "").exits(1).says("the input comes on stdin");
}

#[test]
#[ignore = "needs g++"]
fn builds_are_cached_by_content_headers_and_flags() {
    let desk = Desk::with_case();
    desk.script(
        "cc",
        &format!(
            "case \"$*\" in *\" -o \"*) echo >> '{}';; esac; exec g++ \"$@\"",
            desk.path("log").display()
        ),
    );
    desk.write("a.cpp", "#include <cstdio>\n#include \"n.h\"\nint main(){printf(\"%d\",N);}");
    for (header, flags, code, builds) in
        [(3, "-O1", 0, 1), (3, "-O1", 0, 1), (4, "-O1", 1, 2), (3, "-O0", 0, 3), (3, "-O1", 0, 3)]
    {
        desk.write("n.h", format!("#define N {header}"));
        desk.run(&format!("judge a.cpp --suite suite --compiler ./cc --flags {flags}")).exits(code);
        assert_eq!(desk.read("log").len(), builds);
    }
    desk.write("b.cpp", "#include <cstdio>\n#include <m.h>\nint main(){printf(\"%d\",M);}");
    desk.write("c.rs", "fn main() { print!(include_str!(\"far away/m.txt\")) }");
    desk.write(
        "d.cpp",
        "#include <cstdio>\n#include \"inc/m.h\" // no vector<int>\nint main(){printf(\"%d\",M);}",
    );
    desk.write("lib.cpp", "");
    for (value, code) in [(3, 0), (4, 1)] {
        desk.write("inc/m.h", format!("#define M {value}"));
        desk.write("far away/m.txt", value.to_string());
        desk.run("judge b.cpp --suite suite --flags -Iinc").exits(code);
        desk.run("judge b.cpp --suite suite --flags -isysteminc").exits(code);
        desk.run("judge d.cpp --suite suite").exits(code);
        desk.run("judge d.cpp --suite suite --flags lib.cpp").exits(code);
        desk.run("judge c.rs --suite suite").exits(code);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_converted_script_finds_the_modules_beside_it() {
    let desk = Desk::with_case();
    desk.write("helper.py", "N = 3");
    desk.write("a.py", b"import helper # \xbf\xb9\nprint(helper.N)");
    desk.run("judge a.py --suite suite").exits(0);
}

#[test]
#[ignore = "needs Go and Kotlin"]
fn go_and_kotlin_are_built() {
    for (name, source) in [
        ("a_test.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(3) }"),
        ("my sol.kt", "fun main(args: Array<String>) { println(3) }"),
    ] {
        judged(name, source, "--compile-time-limit 300").exits(0);
        judged(name, format!("{source}\n)"), "--compile-time-limit 300").exits(1).says("CE ");
    }
}

#[test]
#[ignore = "needs g++ and Python"]
fn time_is_summed_over_threads_and_shared_memory_counts_once() {
    let threads = "#include <ctime>\n#include <cstdio>\n#include <thread>\nvoid burn(){while(clock()<CLOCKS_PER_SEC*7/10);}\
        int main(){std::thread other(burn);burn();other.join();puts(\"3\");}";
    let desk = Desk::with_case();
    desk.write("a.cpp", threads);
    desk.run("judge a.cpp --suite suite --time-limit 0.5").exits(1).says("TLE");

    let forks = |fill| {
        format!(
            "import os, time\nbig = b'1' * (90 << 20)\nfor _ in range(3):\n  if not os.fork(): own = {fill}; time.sleep(1); os._exit(0)\ntime.sleep(1.2); print(3)"
        )
    };
    judged("a.py", forks("0"), "--memory-limit 200").exits(0);
    judged("a.py", forks("b'2' * (60 << 20)"), "--memory-limit 200").exits(1).says("MLE");
}

#[test]
#[ignore = "needs Java"]
fn java_has_the_heap_that_the_limit_promises_and_finds_its_neighbours() {
    let class = |body: &str| {
        format!(
            "class Helper {{ public static void main(String[] a) {{}} }} class A {{ public static void main(String[] a) {{ {body} }} }}"
        )
    };
    judged("A.java", class("System.out.print(3 + (new byte[240 << 20])[0]);"), "--memory-limit 256").exits(0);
    judged(
        "A.java",
        class("new Thread(() -> System.out.print((new byte[400 << 20])[0])).start();"),
        "--memory-limit 256",
    )
    .exits(1)
    .says("MLE");

    let desk = Desk::with_case();
    desk.write("A.java", "import util.*;\n".to_owned() + &class("System.out.print(Three.get());"));
    for (value, code) in [(3, 0), (4, 1)] {
        desk.write(
            "util/Three.java",
            format!("package util; public class Three {{ public static int get() {{ return {value}; }} }}"),
        );
        desk.run("judge A.java --suite suite").exits(code);
    }
}

#[test]
#[ignore = "needs gcc, g++, Python and Node.js"]
fn habits_are_accepted_and_causes_are_named() {
    judged("a.py", b"# coding test \xbf\xac\xbd\xc0 \xb9\xae\xc1\xa6\nprint(3)", "").exits(0);
    judged("a.js", "console.log(require('fs').readFileSync('./dev/stdin').length - 1)", "").exits(0);
    for (name, source, flags, said) in [
        ("a.js", "require('fs').readFileSync('input.txt')", "", &["ENOENT", "a.js:1", "comes on stdin"][..]),
        (
            "a.c",
            "char a[1000000][1000000];int main(int n,char**w){return a[n][n];}",
            "",
            &["global arrays take"],
        ),
        (
            "a.cpp",
            "#include <string>\nint main(int n,char**){return std::string()[n];}",
            "--sanitize",
            &["size()' failed", "a.cpp:2"],
        ),
        (
            "a.cpp",
            "#include <variant>\nusing namespace std;int visit;int main(){return visit;}",
            "",
            &["--flags \"-O2 -std=gnu++14\""],
        ),
    ] {
        said.iter().fold(judged(name, source, flags).exits(1), |ran, text| ran.says(text));
    }
}

#[test]
#[ignore = "needs g++ and Python"]
fn helpers_find_what_is_beside_them_or_in_an_include_folder() {
    let desk = Desk::with_case();
    desk.write("my inc/three.h", "#define THREE 3");
    desk.write("my inc/three.py", "N = 3");
    desk.write("jury/beside.h", "#include <cstdio>");
    desk.write(
        "jury/ref.cpp",
        "#include <beside.h>\n#include \"three.h\"\nint main(){printf(\"%d\",THREE);}",
    );
    desk.write("a.py", "import three, sys; print(three.N * int(sys.argv[1]))");
    desk.run_with("judge --suite suite --ref jury/ref.cpp", &["a.py 1"]).exits(2).says("--include");
    desk.run_with("judge --suite suite --ref jury/ref.cpp", &["a.py 1", "--include", "my inc"]).exits(0);
    desk.run_with("judge jury/ref.cpp --suite suite", &["--flags", "-I'my inc'"]).exits(0);
    desk.write("b.c", "#include <stdio.h>\nint main(int n,char**w){printf(\"%d\",n);}");
    desk.run("judge --suite suite --sanitize -- b.c x y").exits(0);
}
