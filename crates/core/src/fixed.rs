//! Fixed-point arithmetic.
