//! Generation and meshing on worker threads.
