//! A program for each release, which names the public items that it added. Never edit those programs.

mod v0_1;
mod v0_2;
