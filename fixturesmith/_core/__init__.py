"""What every step shares: errors, paths, formats, settings and safe writes."""
