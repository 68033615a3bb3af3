//! Mutant schemata for Python: many edited copies of a script, compiled, in one script that picks one as it starts.
//!
//! Starting Python takes as long as dozens of warm runs. This way the copies need one start between them.

use crate::base::io::plain_file::write_with_folders;
use crate::base::io::temporary::Temporary;
use crate::program::build::{Build, Result};

/// Prints a line for each of the files that it is given: its compiled code in hex, or nothing if it does not compile.
const COMPILE_EACH: &str = "
import binascii, marshal, sys
for name in sys.argv[1:]:
    try:
        code = marshal.dumps(compile(open(name, 'rb').read(), 'mutant', 'exec'))
    except SyntaxError:
        code = b''
    print(binascii.hexlify(code).decode())
";

/// Follows the list of codes.
const RUN_ONE: &str = "
_solverlab_code = bytes(bytearray.fromhex(_solverlab_codes[int(__import__('sys').argv.pop(1))]))
exec(__import__('marshal').loads(_solverlab_code))
";

/// A script that runs the copy whose index is its first argument.
pub(in crate::program) struct Combined {
    pub(in crate::program) text: String,
    /// For each copy, whether it compiles.
    pub(in crate::program) is_viable: Vec<bool>,
}

/// `build` is that of the unedited script.
pub(in crate::program) fn combined(build: &Build<'_>, copies: &[String]) -> Result<Combined> {
    let folder = Temporary::scratch()?;
    let mut command = build.command();
    command.args(["-c", COMPILE_EACH]);
    for (index, copy) in copies.iter().enumerate() {
        let file = folder.path().join(index.to_string());
        write_with_folders(&file, copy)?;
        command.arg(file);
    }
    let output = build.check(command, &build.source.path)?;
    let output = String::from_utf8_lossy(&output);
    let codes: Vec<&str> = output.lines().collect();

    // A server reads the script to learn what it imports, so the source goes along as a comment.
    let source = build.source.text.replace(['\r', '\n'], "\n# ");
    Ok(Combined {
        text: format!("_solverlab_codes = {codes:?}\n{RUN_ONE}# {source}\n"),
        is_viable: codes.iter().map(|code| !code.is_empty()).collect(),
    })
}
