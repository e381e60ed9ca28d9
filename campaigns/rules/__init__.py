"""Characters, their rolls, parties and options."""
