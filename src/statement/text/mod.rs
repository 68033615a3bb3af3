//! From a file to sentences: pages, TeX and pasted text become one light markup, which is cut into sections and samples,
//! and whose formulas are parsed.

pub(super) mod formula;
pub(super) mod html;
pub(super) mod markup;
pub(super) mod sample;
pub(super) mod sections;
pub(super) mod sentence;
pub(super) mod template;
pub(super) mod term;
mod tex;
pub(super) mod tokens;
