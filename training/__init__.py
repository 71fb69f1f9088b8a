"""Scripts that train the small models shipped in the package."""
