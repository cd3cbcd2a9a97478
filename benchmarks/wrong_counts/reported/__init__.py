"""Mistakes modelled on public reports, on noisy ledgers. The ranking was developed on these."""
