//! What every layer needs: errors, Ctrl-C, reading people's files and writing files whole.

pub(crate) mod error;
pub(crate) mod fingerprint;
pub(crate) mod input;
pub(crate) mod interrupt;
pub(crate) mod lines;
pub(crate) mod lock;
pub(crate) mod named;
pub(crate) mod number;
pub(crate) mod sheet;
pub(crate) mod temporary;
pub(crate) mod text;
pub(crate) mod whole_file;
pub(crate) mod whole_folder;
