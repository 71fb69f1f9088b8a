"""Reading the arrays and proposing typed edges."""
