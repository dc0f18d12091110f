"""The saved fight: its snapshots, its log, and carrying its party to the next room."""
