//! What a program's source can tell a search: which of its lines an input reaches, and which constants it has.

use super::{BuildOptions, Source};
use crate::program::languages::trace::traced;
use crate::program::scan::{Syntax, TokenKind, scan};
use crate::program::{Language, Program, sys};

impl Program {
    fn source(&self) -> Option<(Source, &'static Language, Syntax)> {
        let file = self.file.as_deref().filter(|_| self.is_from_source)?;
        let language = Language::of(file)?;
        Some((Source::read(file).ok()?, language, language.syntax?))
    }

    /// An instrumented build, which prints lines of the source, each with how often it ran. `None` if there can be none, which only
    /// makes a search blinder.
    pub(crate) fn traced(&self, options: &BuildOptions) -> Option<Self> {
        let (source, language, syntax) =
            self.source().filter(|_| sys::CAN_FORK && !self.protocol.names_files())?;
        let source = Source {
            text: traced(&source.text, syntax)?,
            is_saved_cleanly: false,
            is_rewritten: true,
            ..source
        };
        self.built_again(&source, language, options)
    }

    /// Its source as it is, built with other options.
    pub(crate) fn rebuilt(&self, options: &BuildOptions) -> Option<Self> {
        let (source, language, _) = self.source()?;
        self.built_again(&source, language, options)
    }

    fn built_again(
        &self,
        source: &Source,
        language: &'static Language,
        options: &BuildOptions,
    ) -> Option<Self> {
        let mut program = language.build_source(source, &[], &self.options_for_variant(options)).ok()?;
        program.protocol.clone_from(&self.protocol);
        program.invoke_as(&self.given);
        Some(program)
    }

    /// The whole numbers of its source.
    pub(crate) fn constants(&self) -> Vec<i128> {
        let Some((source, _, syntax)) = self.source() else { return Vec::new() };
        let tokens = scan(&source.text, syntax);
        let numbers = tokens.iter().filter(|token| token.kind == TokenKind::Number);
        let digits = |text: &str| text.trim_end_matches(char::is_alphabetic).replace(['_', '\''], "");
        numbers.filter_map(|token| digits(token.text).parse::<u64>().ok()).map(i128::from).collect()
    }
}
