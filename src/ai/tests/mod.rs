//! The planner, judged on small scenes.
