"""Questions about rules and encounters: exact odds, simulation, advice and tuning."""
