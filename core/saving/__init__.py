"""The saved fight: its snapshots, its log, and the party that it hands on."""
