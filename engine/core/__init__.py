"""The parts of the engine that rules may use. They import no Django."""
