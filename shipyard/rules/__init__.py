"""Ships: their figures, budgets, prices and life in port (rules S1-S17, W2)."""
