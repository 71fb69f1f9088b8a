"""The analysed documents: putting them in, and reading them back batch by batch."""
