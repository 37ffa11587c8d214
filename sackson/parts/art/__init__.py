"""How the parts look."""
