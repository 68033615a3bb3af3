//! `FILE@REV` is the whole tree at that commit.

use crate::support::{Desk, Ran};

impl Desk {
    pub(crate) fn commit_all(&self) {
        let script =
            "git init -q . && git add -A && git -c user.name=t -c user.email=t@example.invalid commit -qm t";
        assert!(
            std::process::Command::new("sh")
                .args(["-c", script])
                .current_dir(self.path(""))
                .status()
                .unwrap()
                .success()
        );
    }
}

/// At the commit the header is right, and today it is not.
fn desk(prepare: impl FnOnce(&Desk)) -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "1\n");
    desk.write("t/1.ans", "8\n");
    desk.write(
        "a.c",
        "#include <stdio.h>\n#include \"n.def\"\nint main(int count, char **words) { printf(\"%d\", N); }\n",
    );
    desk.write("lib/n.def", "#define N 8\n");
    prepare(&desk);
    desk.commit_all();
    desk.write("lib/n.def", "#define N 9\n");
    desk
}

#[test]
#[ignore = "needs git"]
fn a_folder_of_headers_is_that_of_the_commit() {
    let desk = desk(|_| {});
    for flags in ["-I lib", "--add-flags -Ilib"] {
        desk.run(&format!("judge a.c@HEAD --suite t {flags}")).exits(0);
        desk.run(&format!("judge a.c --suite t {flags}")).exits(1);
    }
    desk.run_with("judge --suite t -I lib", &["a.c@HEAD with arguments"]).exits(0);
    desk.run("shrink a.c t/1.in --ref a.c@HEAD -I lib").exits(1).says("Expected: 8");
    let mut in_hook = desk.command("judge a.c@HEAD --suite t -I lib", &[]);
    Ran::from(in_hook.env("GIT_DIR", "elsewhere").env("GIT_INDEX_FILE", "index").output().unwrap()).exits(0);
}

#[test]
#[ignore = "needs git"]
fn a_link_leads_into_the_commit() {
    for is_absolute in [false, true] {
        let target = |desk: &Desk| if is_absolute { desk.path("lib/n.def") } else { "lib/n.def".into() };
        let desk = desk(|desk| std::os::unix::fs::symlink(target(desk), desk.path("n.def")).unwrap());
        desk.run("judge a.c@HEAD --suite t").exits(0);
    }
}

#[test]
#[ignore = "needs git"]
fn what_the_commit_lacks_is_named() {
    let desk = desk(|_| {});
    desk.run("judge a.c@HEAD --suite t").exits(1).says("n.def").says("built from that commit");
    desk.write("n.def", "#define N 8\n");
    desk.run("judge a.c@HEAD --suite t").exits(0).says("today's n.def");
    desk.run("judge b.c@HEAD --suite t").exits(2).says("git has no b.c@HEAD");
}
