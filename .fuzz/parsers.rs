//! Fuzzes the parser that `PARSER` names: `statement`, `shape`, `table` or `source`.
#![no_main]

use solverlab::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match std::env::var("PARSER").as_deref() {
        Ok("statement") => fuzzing::statement(&text),
        Ok("shape") => fuzzing::shape(&text),
        Ok("source") => fuzzing::source(&text),
        Ok("table") => {
            let file = std::env::temp_dir().join(format!("solverlab-fuzz-{}.csv", std::process::id()));
            std::fs::write(&file, bytes).expect("the temporary folder can be written");
            fuzzing::table(&file);
        }
        _ => panic!("set PARSER to statement, shape, table or source"),
    }
});
