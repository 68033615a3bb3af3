//! Enums whose values are typed by name, on the command line and in CSV.

use super::error::{Error, error};
use super::io::text::printable;

/// The error for a name that is not one of `known`.
pub(crate) fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    error!(Usage, "unknown {kind} '{}'; choose from {}", printable(name), known.join(", "))
}

/// An enum declared with [`named_enum`].
pub(crate) trait Named: Copy + Send + Sync + 'static {
    /// Every value with its name and its documentation.
    const DESCRIBED: &[(Self, &str, &str)];
}

/// A value's documentation.
pub(crate) fn description<T: Named + PartialEq>(value: T) -> &'static str {
    T::DESCRIBED.iter().find(|(other, ..)| *other == value).map_or("", |(.., text)| text.trim())
}

/// Declares an enum together with `ALL`, `name`, `Display` and `FromStr`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $enum:ident as $kind:literal {
            $(#[doc = $doc:literal] $(#[$default:ident])? $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $enum {
            $(#[doc = $doc] $(#[$default])? $variant,)+
        }

        impl $enum {
            /// Every value, in order.
            $vis const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name by which it is typed and printed.
            $vis fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl $crate::base::named::Named for $enum {
            const DESCRIBED: &[(Self, &str, &str)] = &[$((Self::$variant, $name, $doc)),+];
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }


        impl std::str::FromStr for $enum {
            type Err = $crate::base::error::Error;

            fn from_str(name: &str) -> Result<Self, $crate::base::error::Error> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| $crate::base::named::unknown($kind, name, [$($name),+]))
            }
        }
    };
}
pub(crate) use named_enum;
