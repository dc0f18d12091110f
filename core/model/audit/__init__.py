"""Finding what would stop a fight, before any die is rolled."""
