//! The one type that most games touch.
