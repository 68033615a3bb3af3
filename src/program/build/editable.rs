//! A source that is to be built many times over, each time with an edit. The user's file is never touched.

use std::path::PathBuf;

use super::folder::files_added_for;
use super::{Build, BuildError, BuildOptions, Result, Source};
use crate::base::error::error;
use crate::base::io::temporary::Temporary;
use crate::program::languages::python_schemata;
use crate::program::languages::schemata::{self, Replacement};
use crate::program::{Invocation, Language, Launcher, Program, Syntax};

/// So many edits are built at once. More would save little, and leave workers idle.
const BATCH: usize = 70;

/// If a compiler blames more than this share of a batch, the fault is in the copying and not in the edits.
const MAX_BLAMED: f64 = 0.75;

pub(crate) struct Editable {
    pub(crate) syntax: Syntax,
    source: Source,
    language: &'static Language,
    options: BuildOptions,
    tool: PathBuf,
    flags: Vec<String>,
    given: Invocation,
}

impl Editable {
    /// Gives the unedited program too, built in the same way. `None` unless the program is one source file, in a
    /// language of which mutants can be made.
    pub(crate) fn of(program: &Program, options: BuildOptions) -> Result<Option<(Self, Program)>> {
        let options = program.options_for_variant(&options);
        let Some(file) = &program.file else { return Ok(None) };
        let Some(language @ &Language { syntax: Some(syntax), .. }) = Language::of(file) else {
            return Ok(None);
        };
        if files_added_for(language, &options).is_some() {
            return Ok(None);
        }
        // A version manager's stand-in would take longer to start than the interpreter.
        let is_script = language.entry_point.is_empty();
        let tool = if is_script { program.executable.clone() } else { language.tool(&options)? };
        let mut editable = Self {
            syntax,
            source: Source::read(file)?,
            language,
            options,
            tool,
            flags: Vec::new(),
            given: program.given.clone(),
        };

        let mut failure = BuildError::Unusable(error!(Build, "{} cannot be built again", program.name));
        for flags in [&language.default_flags].into_iter().chain(language.other_flags) {
            // Most of the time goes into building, so less is optimised.
            editable.flags = flags.split_whitespace().map(|flag| flag.replace("-O2", "-Og")).collect();
            match editable.build(editable.text()) {
                Ok(mut unedited) => {
                    // If a script cannot bear being combined, that must show here, and not as mutants that all fail.
                    if syntax == Syntax::Python {
                        unedited = editable.build_scripts(&[(0..0, "")])?.pop().flatten().unwrap_or(unedited);
                    }
                    unedited.invoke_as(&editable.given);
                    return Ok(Some((editable, unedited)));
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    /// Groups the edits, by their indices, into those that can be built together. Lone ones cost most, and come last.
    pub(crate) fn batches(&self, edits: &[Replacement<'_>]) -> Vec<Vec<usize>> {
        let bodies = if self.syntax == Syntax::C { schemata::bodies(self.text()) } else { Vec::new() };
        let can_join = |&index: &usize| {
            self.syntax == Syntax::Python || bodies.iter().any(|body| body.contains(&edits[index].0.start))
        };
        let (together, alone): (Vec<usize>, Vec<usize>) = (0..edits.len()).partition(can_join);
        together.chunks(BATCH).chain(alone.chunks(1)).map(Vec::from).collect()
    }

    /// A program for each edit of one of the [`batches`](Self::batches), or `None` for one that does not compile.
    pub(crate) fn build_batch(&self, edits: &[Replacement<'_>]) -> Result<Vec<Option<Program>>> {
        let mut programs = match self.syntax {
            Syntax::Python => self.build_scripts(edits)?,
            Syntax::C | Syntax::Java => self.compile(edits)?,
        };
        for program in programs.iter_mut().flatten() {
            program.invoke_as(&self.given);
        }
        Ok(programs)
    }

    fn build_scripts(&self, edits: &[Replacement<'_>]) -> Result<Vec<Option<Program>>> {
        let copies: Vec<String> = edits.iter().map(|edit| self.edited(edit)).collect();
        let combined = python_schemata::combined(&self.build_of(&self.source), &copies)?;
        let mut script = self.build(&combined.text)?;
        script.launcher = script.launcher.map(Launcher::with_shared_servers);
        let copy_at = |index: usize| Program { template: vec![index.to_string().into()], ..script.clone() };
        Ok((0..copies.len())
            .map(|index| (combined.is_viable.get(index) == Some(&true)).then(|| copy_at(index)))
            .collect())
    }

    fn compile(&self, edits: &[Replacement<'_>]) -> Result<Vec<Option<Program>>> {
        let mut viable: Vec<(usize, Replacement<'_>)> = (1..).zip(edits.iter().cloned()).collect();
        let mut programs = vec![None; edits.len()];
        while viable.len() > 1 {
            let count = viable.len();
            match self.build(&schemata::combined(self.text(), &viable)) {
                Ok(combined) => {
                    for (number, _) in viable.drain(..) {
                        let mut program = combined.clone();
                        program.environment.push((schemata::CHOICE, number.to_string().into()));
                        programs[number - 1] = Some(program);
                    }
                }
                Err(BuildError::DoesNotCompile(error)) => {
                    let is_blamed =
                        |(number, _): &(usize, _)| error.blamed_files.contains(&schemata::file_name(*number));
                    let blamed = viable.iter().filter(|edit| is_blamed(edit)).count();
                    if blamed as f64 <= MAX_BLAMED * count as f64 {
                        viable.retain(|edit| !is_blamed(edit));
                    }
                }
                Err(error) => return Err(error),
            }
            // No edit is to blame, so it is the copying, as of a label in a macro.
            if viable.len() == count {
                break;
            }
        }
        for (number, edit) in viable {
            programs[number - 1] = match self.build(&self.edited(&edit)) {
                Err(BuildError::DoesNotCompile(_)) => None,
                built => Some(built?),
            };
        }
        Ok(programs)
    }

    fn edited(&self, (span, new): &Replacement<'_>) -> String {
        [&self.text()[..span.start], new, &self.text()[span.end..]].concat()
    }

    /// The program still lacks the user's arguments.
    fn build(&self, text: &str) -> Result<Program> {
        let folder = Temporary::scratch()?;
        let source = Source {
            path: self.source.path.clone(),
            text: text.to_owned(),
            is_saved_cleanly: false,
            is_rewritten: true,
            built_in: Some(folder.path().to_owned()),
        };
        let mut program = self.language.build_exactly(&self.build_of(&source))?;
        program.protocol.clone_from(&self.options.protocol);
        Ok(program.keeping(folder))
    }

    fn build_of<'a>(&'a self, source: &'a Source) -> Build<'a> {
        let flags = self.flags.iter().map(String::as_str).collect();
        Build { source, companions: &[], options: &self.options, tool: self.tool.clone(), flags }
    }
}
