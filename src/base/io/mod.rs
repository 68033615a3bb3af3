//! Reading text and tables as people save them, and writing files whole.

pub(crate) mod atomic_file;
#[cfg(feature = "formats")]
pub(crate) mod atomic_folder;
pub(crate) mod checksum;
pub(crate) mod decode;
#[cfg(feature = "formats")]
pub(crate) mod fingerprint;
pub(crate) mod input;
pub(crate) mod lines;
pub(crate) mod number;
pub(crate) mod plain_file;
pub(crate) mod row;
pub(crate) mod sheet;
pub(crate) mod temporary;
pub(crate) mod text;
pub(crate) mod walk;
