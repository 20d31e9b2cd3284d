"""The event paper's model: a trigger table and an argument table, each restored by masked diffusion."""
