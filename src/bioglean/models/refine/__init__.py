"""The `refine` event model: one encoder pass, a first table, and steps that revise it."""
