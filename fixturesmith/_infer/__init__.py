"""From rows to an unmasked shape, through summaries that merge exactly."""
