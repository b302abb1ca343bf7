//! The transactional log.
